"""Trains a policy on single steps with TRL's GRPOTrainer, against `diorama serve`: python -m diorama.grpo --help"""

import json
import logging
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from transformers import AutoProcessor, AutoTokenizer, HfArgumentParser
from trl import GRPOConfig, GRPOTrainer, ModelConfig, get_peft_config, get_quantization_config

from diorama.constrained import ConstrainedRollout
from diorama.rewards import Method, Reward, StepReward
from diorama.rows import step_rows
from diorama.wire import DEFAULT_URL, DioramaError

LOG = "rewards.jsonl"


@dataclass
class WorldArguments:
    url: str = field(default=DEFAULT_URL, metadata={"help": "Where `diorama serve --tasks` listens."})
    reward: Reward = field(default="task", metadata={"help": "What a step is scored by."})
    method: Method = field(default="state", metadata={"help": "How consensus tells that two results are equal."})
    constrain: bool = field(default=False, metadata={"help": "Sample valid replies only, for an untrained model."})


class LoggedReward(StepReward):
    """Adds each batch's rewards to a file. Of several processes, each adds its own share."""

    def __init__(self, world: WorldArguments, tokenizer: Any, file: Path) -> None:
        super().__init__(world.reward, tokenizer, world.url, world.method)
        self._file = file

    def __call__(self, **batch: Any) -> list[float | None]:
        rewards = super().__call__(**batch)
        replies = self._tokenizer.batch_decode(batch["completion_ids"], skip_special_tokens=True)
        entry = {"step": batch["trainer_state"].global_step + 1, "tasks": batch["task"], "replies": replies}
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with self._file.open("a", encoding="utf-8") as log:
            log.write(json.dumps({**entry, "rewards": rewards}, ensure_ascii=False) + "\n")
        return rewards


def parse(arguments: Sequence[str] | None) -> tuple[WorldArguments, Any, Any]:
    parser = HfArgumentParser((WorldArguments, ModelConfig, GRPOConfig), prog="python -m diorama.grpo")
    parser.set_defaults(logging_steps=1)
    if not torch.accelerator.is_available():
        parser.set_defaults(use_cpu=True, bf16=False, activation_checkpointing=False)
    world, model, config = parser.parse_args_into_dataclasses(arguments)
    if not model.model_name_or_path:
        raise DioramaError("No model is named. Give a folder or a hub name with --model_name_or_path.")
    if world.constrain and config.use_vllm:
        raise DioramaError("vLLM's sampling cannot be constrained here. Leave out --constrain or --use_vllm.")
    out = Path(config.output_dir)
    if out.exists() and any(out.iterdir()) and not config.resume_from_checkpoint:
        raise DioramaError(f"{out} is not empty. Give another --output_dir, or --resume_from_checkpoint.")
    return world, model, config


def train(arguments: Sequence[str] | None = None) -> Any:
    """Takes the command's arguments, and returns the trainer once its model is saved."""
    world, model, config = parse(arguments)
    rows = step_rows(world.url)
    if world.reward == "task":
        rows = rows.filter(bool, input_columns="earns")
    sees = "images" in rows.column_names
    source = {"revision": model.model_revision, "trust_remote_code": config.trust_remote_code}
    loader = AutoProcessor if sees else AutoTokenizer
    processor = loader.from_pretrained(model.model_name_or_path, padding_side="left", **source)
    loading = {"dtype": model.dtype, "attn_implementation": model.attn_implementation}
    config.model_init_kwargs = source | loading | (config.model_init_kwargs or {})
    trainer = GRPOTrainer(
        model.model_name_or_path,
        LoggedReward(world, processor.tokenizer if sees else processor, Path(config.output_dir, LOG)),
        config,
        train_dataset=rows,
        processing_class=processor,
        quantization_config=get_quantization_config(model),
        peft_config=get_peft_config(model),
        rollout_func=ConstrainedRollout(rows, world.url) if world.constrain else None,
    )
    trainer.train(resume_from_checkpoint=config.resume_from_checkpoint)
    trainer.save_model()
    trainer.save_state()
    return trainer


def is_news(record: logging.LogRecord) -> bool:
    """TRL prints a whole prompt for each batch with an unscored reply, which is usual here."""
    return not record.getMessage().startswith("All reward functions returned")


if __name__ == "__main__":
    logging.getLogger("trl.trainer.grpo_trainer").addFilter(is_news)
    try:
        train()
    except DioramaError as error:
        sys.exit(str(error))
