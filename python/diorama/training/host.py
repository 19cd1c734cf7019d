"""The line to the process that started this one: one JSON object a line, on standard output."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import PackageNotFoundError, version
from typing import Any

import torch

PREFIX = "@diorama "


class Refusal(Exception):
    """A failure that the user can act on."""

    def __init__(self, message: str, remedy: str) -> None:
        super().__init__(message)
        self.fields = {"message": message, "remedy": remedy}


def tell(**fields: Any) -> None:
    # Libraries and launchers print too, so the line is set apart from whatever came before it.
    print(f"\n{PREFIX}{json.dumps(fields)}", flush=True)


@contextmanager
def telling_refusals() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        tell(refusal=refusal.fields)
        raise SystemExit(1) from None
    except torch.OutOfMemoryError:
        remedy = "Use a smaller model or LoRA, or shard the model over several GPUs with --accelerate-config."
        tell(refusal={"message": "The GPU ran out of memory.", "remedy": remedy})
        raise SystemExit(1) from None


def is_first_process() -> bool:
    return os.environ.get("LOCAL_RANK", "0") == "0"


def admit_torchvision() -> None:
    """PyPI's torchvision fails to import beside a CPU build of PyTorch, over two operators that no processor uses."""
    try:
        is_mismatched = torch.__version__.endswith("+cpu") and not version("torchvision").endswith("+cpu")
    except PackageNotFoundError:
        return
    for operator in ["nms", "qnms"] if is_mismatched else []:
        torch.library.define(f"torchvision::{operator}", "(Tensor dets, Tensor scores, float iou_threshold) -> Tensor")
