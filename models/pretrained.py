"""The expert's starting point: a network that has seen a million real photographs."""

from pathlib import Path

import click
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from models.files import export
from models.nets import Expert

MODEL = "timm/resnet18.a1_in1k"


@click.command()
@click.argument("cache", type=click.Path(exists=True, path_type=Path))
def main(cache: Path) -> None:
    """Write CACHE/expert.onnx, which knows nothing of dice yet."""
    torch.manual_seed(0)
    weights, net = load_file(hf_hub_download(MODEL, "model.safetensors")), Expert()
    # Our crops are BGR, and spread half as wide.
    weights["conv1.weight"] = 2 * weights["conv1.weight"].flip(1)
    net.load_state_dict(weights, strict=False)
    export(net, cache / "expert.onnx", 0)


if __name__ == "__main__":
    main()
