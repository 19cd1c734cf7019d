"""The loss of each row of a `trl` export, worked out without any of Diorama's code.

Usage: check_loss.py save FOLDER              writes the tiny models FOLDER/text and FOLDER/vision
       check_loss.py score MODEL FILE...      prints a JSON line for each such pair
"""

import json
import sys
from pathlib import Path
from typing import Any

import beside_cpu_torch  # noqa: F401
import torch
from PIL import Image
from student import save_student
from transformers import AutoModelForCausalLM, AutoModelForImageTextToText, AutoProcessor


def loss_of(model: Any, processor: Any, row: dict[str, Any], folder: Path) -> dict[str, float]:
    """The whole conversation is tokenized at once, and the reply found as what follows the last role's name."""
    text = processor.apply_chat_template(row["prompt"] + row["completion"], tokenize=False).removesuffix("\n")
    images = {"images": [Image.open(folder / path) for path in row["images"]]} if "images" in row else {}
    inputs = processor(text=[text], **images, return_tensors="pt")
    ids = inputs["input_ids"][0].tolist()
    opening = getattr(processor, "tokenizer", processor).encode("<|im_start|>assistant\n")
    start = max(at for at in range(len(ids)) if ids[at : at + len(opening)] == opening) + len(opening)
    with torch.no_grad():
        chances = model(**inputs).logits[0].double().log_softmax(-1)
    losses = [-chances[at - 1, ids[at]].item() for at in range(start, len(ids))]
    return {"loss": sum(losses) / len(losses), "tokens": len(losses)}


def score(name: str, file: Path) -> None:
    model = (AutoModelForImageTextToText if "vision" in file.name else AutoModelForCausalLM).from_pretrained(name)
    processor = AutoProcessor.from_pretrained(name)
    rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    print(json.dumps([loss_of(model, processor, row, file.parent) for row in rows]))


if __name__ == "__main__":
    job, *paths = sys.argv[1:]
    if job == "save":
        torch.manual_seed(0)
        for sight in ["text", "vision"]:
            save_student(Path(paths[0], sight), sees=sight == "vision")
    else:
        for name, file in zip(paths[::2], paths[1::2], strict=True):
            score(name, Path(file))
