"""These are the networks' layers, limited to operations that OpenCV 4.10 and later can run."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F


def conv(inputs: int, outputs: int, stride: int = 1, padding: int | tuple[int, int] = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True)
    )


def valid_conv(inputs: int, outputs: int, kernel: int | tuple[int, int]) -> nn.Module:
    """Return an unpadded convolution, so that a kernel as large as its input sums all of it up."""
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True)
    )


class Residual(nn.Module):
    def __init__(self, width: int, kernel: int = 3) -> None:
        super().__init__()
        self.conv = conv(width, width) if kernel == 3 else valid_conv(width, width, kernel)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.conv(x)


class Architecture(nn.Module):
    """`pi_app.vision.outputs` says what each one's outputs mean."""

    example: tuple[int, int, int, int]  # the shape of an input


class Detector(Architecture):
    """A small feature pyramid marks the centres of top faces, and hands, for each cell of 4 by 4 pixels.

    Each position of the output covers 8 by 8 pixels, and holds six maps for each of its four cells.
    """

    example = (1, 3, 64, 64)

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            conv(3, 16, 2), conv(16, 24, 2), conv(24, 24), conv(24, 48, 2), Residual(48)
        )
        self.middle = nn.Sequential(conv(48, 64, 2), Residual(64))
        self.coarse = nn.Sequential(conv(64, 64, 2), Residual(64), Residual(64))
        self.merged = conv(64, 48)
        self.last = conv(48, 48)
        self.head = nn.Conv2d(48, 6 * 4, 1)
        self.head.bias = nn.Parameter(torch.tensor([-4.0] * 4 + [0.0] * 20))

    def forward(self, x: Tensor) -> Tensor:
        fine = self.fine(x)
        middle = self.middle(fine)
        middle = self.merged(middle + F.interpolate(self.coarse(middle), scale_factor=2.0))
        return self.head(self.last(fine + F.interpolate(middle, scale_factor=2.0)))


class PoseNetwork(Architecture):
    """It takes a close look at one of the detector's candidates."""

    example = (1, 3, 64, 64)

    def __init__(self, outputs: int = 27) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(conv(3, 16, 2), conv(16, 32, 2), Residual(32), conv(32, 64, 2), Residual(64)),
            *(conv(64, 96, 2), Residual(96)),
        )
        self.dense = nn.Sequential(valid_conv(96 * 4 * 4, 160, 1), Residual(160, 1), Residual(160, 1))
        self.head = nn.Conv2d(160, outputs, 1)

    def forward(self, x: Tensor) -> Tensor:
        # The crops become the pixels of one row, so that OpenCV reads the dense weights once for them all.
        row = self.body(x).reshape(-1, 96 * 4 * 4, 1, 1).transpose(0, 3)
        features = self.dense(row)
        with torch.autocast("cpu", enabled=False):
            return self.head(features.float()).transpose(0, 3)


class PipCounter(Architecture):
    """It turns a squared-up face into the logits of a symbol, and of one to six pips."""

    example = (1, 3, 40, 40)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(conv(3, 16, 2), conv(16, 24), conv(24, 48, 2), Residual(48), conv(48, 48, 2), Residual(48)),
            *(valid_conv(48, 96, 5), Residual(96, 1)),
        )
        self.head = nn.Conv2d(96, 7, 1)

    def forward(self, x: Tensor) -> Tensor:
        return self.head(self.body(x))


class ColorNetwork(Architecture):
    """It gives the colours of a die's body and sticker, and a tint by which to compare dice."""

    example = (1, 3, 40, 40)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(conv(3, 16, 2), conv(16, 32, 2), conv(32, 48, 2), Residual(48)),
            *(valid_conv(48, 96, 5), Residual(96, 1), Residual(96, 1)),
        )
        self.head = nn.Conv2d(96, 16, 1)

    def forward(self, x: Tensor) -> Tensor:
        return self.head(self.body(x))


class TiltClassifier(PoseNetwork):
    """It sees a die turned square, with what lies round it, and gives the logits of its three ways to lie."""

    def __init__(self) -> None:
        super().__init__(outputs=3)


class EmbeddingNetwork(Architecture):
    """It turns 20 rings by 96 spokes into 32 features and a logit of clarity, at each of 24 angles.

    The features only shift as the die turns.
    """

    example = (1, 2, 20, 96)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(valid_conv(2 * 4, 16, 2), conv(16, 32, 2, (1, 0))),
            *(valid_conv(32, 128, (5, 3)), valid_conv(128, 128, (1, 3))),
            *(Residual(128, 1), Residual(128, 1), Residual(128, 1)),
        )
        self.head = nn.Conv2d(128, 32, 1)
        self.judge = valid_conv(128, 32, 1)
        self.clarity_head = nn.Conv2d(32, 1, 1)
        self.clarity_head.bias = nn.Parameter(torch.tensor([2.0]))

    def forward(self, x: Tensor) -> Tensor:
        # The spokes wrap round once, at the start, by as much as all the layers together eat up.
        wrapped = F.pad(torch.cat([x[..., -10:], x, x[..., :10]], 3), (0, 0, 1, 1))
        # OpenCV pays for eight channels however few there are, so blocks of two by two samples fill them.
        blocks = wrapped.reshape(-1, 2, 11, 2, 58, 2).permute(0, 1, 3, 5, 2, 4).reshape(-1, 8, 11, 58)
        features = self.body(blocks)
        return torch.cat([self.head(features), self.clarity_head(self.judge(features))], 1)
