"""The networks, built only of layers that every OpenCV from 4.10 on can run."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F


def conv(inputs: int, outputs: int, stride: int = 1, padding: int | tuple[int, int] = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, 3, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True)
    )


def summing_up(inputs: int, outputs: int, kernel: int | tuple[int, int]) -> nn.Module:
    """Unpadded, so that a kernel as large as what is left takes it all in."""
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True)
    )


class Residual(nn.Module):
    def __init__(self, width: int, kernel: int = 3) -> None:
        super().__init__()
        self.conv = conv(width, width) if kernel == 3 else summing_up(width, width, kernel)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.conv(x)


class Network(nn.Module):
    """`pi_app.vision.outputs` says what each one's outputs mean."""

    example: tuple[int, int, int, int]


class Finder(Network):
    """For each cell of 4x4 pixels: a top face, its offset and size, a die amiss (a training aid), a hand.

    The last layer works on 8x8 pixels, and gives the four cells there as channels.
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


class Inspector(Network):
    """A close look at one place that the finder offers."""

    example = (1, 3, 64, 64)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(conv(3, 16, 2), conv(16, 32, 2), Residual(32), conv(32, 64, 2), Residual(64)),
            *(conv(64, 96, 2), Residual(96), summing_up(96, 160, 4)),
            *(Residual(160, 1), Residual(160, 1)),
        )
        self.head = nn.Conv2d(160, 27, 1)

    def forward(self, x: Tensor) -> Tensor:
        features = self.body(x)
        with torch.autocast("cpu", enabled=False):
            return self.head(features.float())


class Counter(Network):
    """From a squared-up face to the logits of no pips at all, and of one to six."""

    example = (1, 3, 40, 40)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(conv(3, 16, 2), conv(16, 24), conv(24, 48, 2), Residual(48), conv(48, 48, 2), Residual(48)),
            *(summing_up(48, 96, 5), Residual(96, 1)),
        )
        self.head = nn.Conv2d(96, 7, 1)

    def forward(self, x: Tensor) -> Tensor:
        return self.head(self.body(x))


class Colorist(Network):
    """From a squared-up face to the colours of the body and of the sticker, and a tint to compare dice by."""

    example = (1, 3, 40, 40)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            *(conv(3, 16, 2), conv(16, 32, 2), conv(32, 48, 2), Residual(48)),
            *(summing_up(48, 96, 5), Residual(96, 1), Residual(96, 1)),
        )
        self.head = nn.Conv2d(96, 16, 1)

    def forward(self, x: Tensor) -> Tensor:
        return self.head(self.body(x))


class Leveller(Inspector):
    """From a die and what lies round it, turned square, to the logits of flat, cocked and stacked."""

    def __init__(self) -> None:
        super().__init__()
        self.head = nn.Conv2d(160, 3, 1)


class Block(nn.Module):
    """Two layers of a ResNet, under the names that its published weights have."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(inputs, outputs, 3, outputs // inputs, 1, bias=False)
        self.bn1 = nn.BatchNorm2d(outputs)
        self.conv2 = nn.Conv2d(outputs, outputs, 3, 1, 1, bias=False)
        self.bn2 = nn.BatchNorm2d(outputs)
        self.downsample = nn.Sequential()
        if inputs != outputs:
            self.downsample.extend([nn.Conv2d(inputs, outputs, 1, 2, bias=False), nn.BatchNorm2d(outputs)])

    def forward(self, x: Tensor) -> Tensor:
        return F.relu(self.bn2(self.conv2(F.relu(self.bn1(self.conv1(x))))) + self.downsample(x))


class Expert(Network):
    """ResNet-18's first eleven layers. It sees a place as the inspector does, or a face as the counter."""

    example = (1, 3, 64, 64)

    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(3, 64, 7, 2, 3, bias=False), nn.BatchNorm2d(64)
        self.layer1 = nn.Sequential(Block(64, 64), Block(64, 64))
        self.layer2 = nn.Sequential(Block(64, 128), Block(128, 128))
        self.layer3 = nn.Sequential(Block(128, 256))
        self.summary = summing_up(256, 48, 4)
        self.head = nn.Conv2d(48, 8, 1)

    def forward(self, x: Tensor) -> Tensor:
        x = F.max_pool2d(F.relu(self.bn1(self.conv1(x))), 3, 2, 1)
        return self.head(self.summary(self.layer3(self.layer2(self.layer1(x)))))


class Describer(Network):
    """From 20 rings by 96 spokes to 32 features at each of 24 angles. Turning the die shifts the angles."""

    example = (1, 2, 20, 96)

    def __init__(self) -> None:
        super().__init__()
        # The spokes wrap round once, at the start, by as much as all the layers together eat up.
        layers = [(2, 16, 1), (16, 32, 2), (32, 32, 1), (32, 48, 2), (48, 48, 1)]
        self.body = nn.Sequential(
            *(conv(*layer, padding=(1, 0)) for layer in layers),
            summing_up(48, 96, (5, 3)),
        )
        self.head = nn.Conv2d(96, 32, 1)
        self.judge = summing_up(96, 32, 1)
        self.clarity_head = nn.Conv2d(32, 1, 1)
        self.clarity_head.bias = nn.Parameter(torch.tensor([2.0]))

    def forward(self, x: Tensor) -> Tensor:
        features = self.body(torch.cat([x[..., 82:], x, x[..., :14]], 3))
        return torch.cat([self.head(features), self.clarity_head(self.judge(features))], 1)
