"""Loading a model, and turning a row into its input. Training, scoring and answering all tokenize here."""

from typing import Any

import torch
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    AutoModelForImageTextToText,
    AutoProcessor,
    AutoTokenizer,
)
from transformers.image_utils import load_image

from .host import Refusal

IGNORED = -100
Messages = list[dict[str, Any]]
Inputs = dict[str, Any]


def half_precision() -> Any:
    """Older GPUs and most processors only emulate bfloat16, more slowly than they compute in float32."""
    is_native = torch.cuda.is_available() and torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.bfloat16 if is_native else torch.float32


class Student:
    def __init__(self, name: str) -> None:
        self.name = name
        try:
            config = AutoConfig.from_pretrained(name)
            self.sees = hasattr(config, "vision_config")
            self.processor = (AutoProcessor if self.sees else AutoTokenizer).from_pretrained(name)
        except (OSError, ValueError) as error:
            raise self.unloadable(error) from error
        self.tokenizer = self.processor.tokenizer if self.sees else self.processor
        if not self.processor.chat_template:
            raise Refusal(f'The model "{name}" has no chat template.', "Use its instruction-tuned version.")
        self.context: int = getattr(
            config.get_text_config(), "max_position_embeddings", self.tokenizer.model_max_length
        )
        marker = "The reply."
        turns = [{"role": "user", "content": "A question."}, {"role": "assistant", "content": marker}]
        self.end_of_turn: str = (
            self.render(turns, is_open=False).rpartition(marker)[2].rstrip() or self.tokenizer.eos_token
        )

    def unloadable(self, error: Exception) -> Refusal:
        return Refusal(
            f'Cannot load the model "{self.name}": {str(error).partition(chr(10))[0]}',
            "Name a folder, or a chat model on the Hugging Face hub. A gated one needs HF_TOKEN.",
        )

    def load(self, dtype: Any) -> Any:
        kind = AutoModelForImageTextToText if self.sees else AutoModelForCausalLM
        try:
            return kind.from_pretrained(self.name, dtype=dtype)
        except (OSError, ValueError) as error:
            raise self.unloadable(error) from error

    def render(self, messages: Messages, *, is_open: bool) -> str:
        def content(given: Any) -> Any:
            parts = [{"type": "text", "text": given}] if isinstance(given, str) else given
            return parts if self.sees else "".join(part["text"] for part in parts)

        turns = [{"role": turn["role"], "content": content(turn["content"])} for turn in messages]
        return str(
            self.processor.apply_chat_template(
                turns, tokenize=False, add_generation_prompt=is_open, enable_thinking=False
            )
        )

    def prompt_inputs(self, prompt: Messages, images: list[str]) -> Inputs:
        """An image is a path or a data URL."""
        if images and not self.sees:
            raise Refusal(f'The model "{self.name}" does not take images.', "Use a vision model, or text alone.")
        pictures = {"images": [[load_image(image) for image in images]]} if images else {}
        text = self.render(prompt, is_open=True)
        return dict(self.processor(text=[text], **pictures, add_special_tokens=False, return_tensors="pt"))

    def reply_tokens(self, reply: str) -> list[int]:
        return list(self.tokenizer(reply + self.end_of_turn, add_special_tokens=False)["input_ids"])

    def labelled_inputs(self, row: dict[str, Any]) -> Inputs:
        """A batch of one, with labels on the reply and its end of turn alone."""
        inputs = self.prompt_inputs(row["prompt"], row["images"])
        reply = torch.tensor([self.reply_tokens(row["reply"])])
        inputs["labels"] = torch.full_like(inputs["input_ids"], IGNORED)
        tails = {"input_ids": reply, "labels": reply, "attention_mask": torch.ones_like(reply)}
        tails |= dict.fromkeys(["token_type_ids", "mm_token_type_ids"], torch.zeros_like(reply))
        return {key: torch.cat([value, tails[key]], 1) if key in tails else value for key, value in inputs.items()}


def summed_loss(model: Any, inputs: Inputs) -> tuple[Any, int]:
    """With the number of tokens. Only the reply's positions go through the output layer, a small model's largest."""
    labels = inputs["labels"][inputs["labels"] != IGNORED]
    given = {key: value for key, value in inputs.items() if key != "labels"}
    logits = model(**given, logits_to_keep=len(labels) + 1, use_cache=False).logits[0, -len(labels) - 1 : -1]
    return torch.nn.functional.cross_entropy(logits.float(), labels, reduction="sum"), len(labels)
