"""The embedding network is trained on batches of symbols that look alike."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from models import architectures, augment, glyphs, pool
from pi_app.vision.arrays import Floats, Image
from pi_app.vision.crops import FACE_PX, FACE_SPAN, POLAR, Pyramid, ink_channels, rotation, to_polar
from pi_app.vision.outputs import EmbeddingOutput

FAMILIES, KIN, COPIES = 12, 3, 3  # a batch has so many families of so many symbols, each shown so often
# Artwork that correlates better than this is one symbol in two fonts, so neither alike nor different.
TWINS = 0.93
HOPELESS = 0.7  # faces of less clarity teach only how to tell that they are unclear


def spectra(features: Tensor) -> Tensor:
    return torch.fft.rfft(F.normalize(features.flatten(1)).view(len(features), -1, features.shape[-1]))


def likeness(a: Tensor, b: Tensor, angles: int) -> Tensor:
    """Return the best correlation over all turns, as the reader computes it."""
    a, b = a.permute(2, 0, 1)[: angles // 2], b.permute(2, 1, 0)[: angles // 2].resolve_conj()
    right = torch.cat([b.real, b.imag], 1)
    cross = torch.cat([torch.cat([a.real, a.imag], 2) @ right, torch.cat([a.imag, -a.real], 2) @ right])
    phase = torch.arange(angles // 2)[:, None] * torch.arange(96) * (2 * np.pi / 96)
    basis = torch.cat([phase.cos(), -phase.sin()]) * 2 / angles
    basis[0] /= 2
    with torch.no_grad():
        best = (cross.flatten(1).T @ basis).numpy().argmax(1)
    return (cross * basis[:, best].view(cross.shape)).sum(0)


class EmbeddingTask:
    net = architectures.EmbeddingNetwork

    def __init__(self, cache: Path, rng: np.random.Generator) -> None:
        self.rng = rng
        self.crops: list[Image] = []
        faces = []
        for scene in pool.load_scenes(cache, "symbols", "stickers"):
            pyramid, labels = Pyramid(scene.image()), scene.labels[scene.labels["seen"] > 0.9]
            self.crops += [pyramid.crop(label["at"], label["frame"], FACE_PX, FACE_SPAN) for label in labels]
            faces.append(labels["face"])
        symbols, shown = np.unique(np.concatenate(faces), return_inverse=True)
        atlas = np.load(cache / "atlas.npy")[symbols]
        order = np.argsort(shown, kind="stable")
        self.copies = np.split(order, np.searchsorted(shown[order], np.arange(1, len(atlas))))
        rings = np.stack(
            [to_polar(cv2.GaussianBlur(glyph, (0, 0), 1.6), POLAR[::2, ::2] * 1.5) for glyph in atlas]
        )
        weight = np.sqrt(np.arange(10, dtype=np.float32) + 1)[:, None]
        rings = rings - (rings * weight**2).mean((1, 2), keepdims=True) / (weight**2).mean()
        self.artwork = spectra(torch.from_numpy(rings * weight))
        rough = F.normalize(self.artwork.abs()[..., :12].flatten(1))
        sizes = torch.from_numpy(np.log(glyphs.printed_size(symbols))).float()
        self.kin = torch.cat(
            [
                (part @ rough.T - 0.3 * (size[:, None] - sizes).abs()).topk(16).indices
                for part, size in zip(rough.split(1000), sizes.split(1000), strict=True)
            ]
        ).numpy()
        self.confused: list[list[int]] = []

    def family(self) -> list[int]:
        """Return symbols that were confused before, resemble each other, or are neighbours in a font."""
        rng, luck = self.rng, self.rng.random()
        first = 0 if rng.random() < 0.01 else int(rng.integers(len(self.kin)))
        if luck < 0.25 and len(self.confused) > 300:
            pair = self.confused.pop(rng.integers(len(self.confused)))
            return [*pair, rng.choice(self.kin[pair[0]][1:])]
        if luck < 0.55:
            return [first, *rng.choice(self.kin[first][1:], KIN - 1, replace=False)]
        near = (first + np.r_[-24:0, 1:25]) % len(self.kin)
        with torch.autocast("cpu", enabled=False):
            closest = likeness(self.artwork[[first]], self.artwork[near], 48)[0].topk(4).indices.numpy()
        return [first, *rng.choice(near[closest], KIN - 1, replace=False)]

    def look(self, index: int, mirror: Floats, squash: Floats) -> Image:
        """Return one crop, turned, and misplaced as the pose network or a sticker may misplace it."""
        rng = self.rng
        slack = rng.choice([0.012, 0.02, 0.03, 0.04])
        warp = (
            mirror @ squash @ (np.eye(2) * np.exp(rng.normal(0, slack * 1.3)) + rng.normal(0, slack, (2, 2)))
        )
        warp = np.c_[warp @ rotation(rng.uniform(0, 7)), rng.normal(0, slack, 2) * FACE_PX / FACE_SPAN]
        crop = self.crops[index]
        if rng.random() < 0.18:
            crop = cv2.GaussianBlur(crop, (0, 0), 0.5 + 3.8 * rng.random() ** 2.5)
        if rng.random() < 0.15:
            contrast = crop[16:48:2, 16:48:2, 1].std() / (crop[..., 1].mean() + 1)
            crop = augment.grainy(rng, crop, contrast * rng.uniform(0.1, 0.7))
        return to_polar(crop, cv2.transform(POLAR, warp))

    def loss(self, net: torch.nn.Module) -> dict[str, Tensor]:
        rng, rings, shown = self.rng, [], list[int]()
        for _ in range(FAMILIES):
            mirror = np.diag([rng.choice([-1, 1]), 1])
            squash = np.diag(np.exp(rng.normal(0.02, 0.04) + rng.normal(0, 0.03, 2)))
            for glyph in sorted(set(self.family()) - set(shown)):
                for index in rng.permutation(self.copies[glyph])[:COPIES]:
                    rings.append(self.look(index, mirror, squash))
                    shown.append(glyph)
        # One batch size spares the convolutions from being planned anew.
        padded = np.stack((rings * 2)[: FAMILIES * KIN * COPIES])
        features = net(torch.from_numpy(ink_channels(padded)).contiguous(memory_format=torch.channels_last))
        with torch.autocast("cpu", enabled=False):
            described = spectra(features[: len(shown), EmbeddingOutput.FEATURES].float())
            clarity = features[: len(shown), EmbeddingOutput.CLARITY].float().mean((1, 2)).sigmoid()
            alike = likeness(described, described, EmbeddingOutput.ANGLES)
            symbols, which = torch.tensor(shown).unique(return_inverse=True)
            art = self.artwork[symbols]
            twins = (
                torch.maximum(likeness(art, art, 48), likeness(art, art.conj(), 48))[which][:, which] > TWINS
            )
            same = which[:, None] == which
            copies = same & ~torch.eye(len(same), dtype=torch.bool)
            hopeless = torch.minimum(clarity[:, None], clarity) < HOPELESS
            pulled = ((0.85 - alike) * 16).masked_fill(~copies | hopeless, -50)
            pushed = ((alike - 0.6) * 16).masked_fill(same | twins | hopeless, -50)
            worst = pushed.argmax(1)
            self.confused += [
                [shown[i], shown[worst[i]]] for i in range(0, len(shown), COPIES) if pushed[i, worst[i]] > 1
            ]
            del self.confused[:-5000]
            return {
                "same": F.softplus(pulled.logsumexp(1)).mean(),
                # Two copies of a symbol are as alike as the product of their clarities.
                "clarity": 25 * (clarity[:, None] * clarity - alike.detach())[copies].square().mean(),
                "other": F.softplus(pushed.logsumexp(1)).mean(),
            }
