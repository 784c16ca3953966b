"""From a network to its ONNX file and back, so that training can go on from the weights that ship."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

# The length at which Muon's steps and its weight decay balance, for a filter that a batch norm follows.
FILTER_LENGTH = 1.5


def export(net: nn.Module, path: Path) -> None:
    axes = {0: "count", 2: "height", 3: "width"} if path.stem == "finder" else {0: "count"}
    options = {"dynamo": False, "opset_version": 13, "input_names": ["image"]}
    torch.onnx.export(net.eval(), torch.zeros(net.example), path, dynamic_axes={"image": axes}, **options)


@torch.no_grad()
def restore(net: nn.Module, path: Path, run_a_batch: Callable[[], object]) -> None:
    """Make `net` compute what the file does.

    Export folds each batch norm into its convolution. They are parted again, with statistics measured on
    training batches, so that the network computes the same in training as in evaluation.
    """
    graph = onnx.load(path).graph
    stored = {one.name: torch.tensor(to_array(one)) for one in graph.initializer}
    folded = [[stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv"]
    layers = [pair for pair in pairwise([*net.modules(), None]) if isinstance(pair[0], nn.Conv2d)]
    inputs: dict[nn.Module, list[Tensor]] = {}
    for (conv, norm), (weight, bias) in zip(layers, folded, strict=True):
        if isinstance(norm, nn.BatchNorm2d):
            gain = weight.flatten(1).norm(dim=1).clamp(min=1e-6) / FILTER_LENGTH
            conv.weight.copy_(weight / gain[:, None, None, None])
            norm.weight.copy_(gain)
            norm.bias.copy_(bias)
            norm.running_var.fill_(1 - norm.eps)
            inputs[norm] = []
        else:
            conv.weight.copy_(weight)
            conv.bias.copy_(bias)

    def note(norm: nn.Module, given: tuple[Tensor]) -> None:
        inputs[norm].append(torch.stack(torch.var_mean(given[0].float(), (0, 2, 3))))

    hooks = [norm.register_forward_pre_hook(note) for norm in inputs]
    net.eval()
    for _ in range(20):
        run_a_batch()
    for hook, (norm, measured) in zip(hooks, inputs.items(), strict=True):
        hook.remove()
        norm.running_var, norm.running_mean = torch.stack(measured).mean(0)
        norm.bias += norm.weight * norm.running_mean
        norm.weight *= (norm.running_var + norm.eps).sqrt()
    net.train()
