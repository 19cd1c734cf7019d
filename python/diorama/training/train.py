"""Supervised fine-tuning. A row is a batch of its own, so nothing is padded, packed or cut."""

import json
import math
import os
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from peft import LoraConfig
from PIL import Image
from transformers import PrinterCallback, TrainerCallback
from trl import SFTConfig, SFTTrainer

from .host import Refusal, is_first_process, tell
from .student import Inputs, Student, half_precision, summed_loss

SAVES = 20
MOST_STEPS_UNSAVED = 200


class Trainer(SFTTrainer):
    def compute_loss(
        self, model: Any, inputs: Inputs, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        # On a GPU, TRL's own kernel skips the prompt's positions.
        if not self.args.use_cpu:
            return super().compute_loss(model, inputs, return_outputs, num_items_in_batch)
        # The count is of all processes' tokens, and their gradients are then averaged.
        return summed_loss(model, inputs)[0] * self.accelerator.num_processes / num_items_in_batch


class Reporter(TrainerCallback):
    def on_log(self, args: Any, state: Any, control: Any, logs: dict[str, float], **_: Any) -> None:
        if "loss" not in logs:
            return
        if not math.isfinite(logs["loss"]):
            raise Refusal(f"The loss was not finite at step {state.global_step}.", "Lower --learning-rate.")
        if is_first_process():
            tell(progress={"done": state.global_step, "total": state.max_steps})


def check_image_sizes(student: Student, row: dict[str, Any], inputs: Inputs) -> None:
    if "image_grid_thw" not in inputs:
        return
    patch = student.processor.image_processor.patch_size
    for path, (_, down, across) in zip(row["images"], inputs["image_grid_thw"].tolist(), strict=True):
        with Image.open(path) as image:
            if image.size != (across * patch, down * patch):
                raise Refusal(
                    f"The model resizes {path} to {across * patch} by {down * patch}, so its pixels would be wrong.",
                    "Export in this model's own --dialect, or with a lower --max-pixels.",
                )


def checked_lengths(student: Student, rows: Any, *, names_pixels: bool) -> list[int]:
    lengths: list[int] = []
    for line in rows["text"]:
        row = json.loads(line)
        inputs = student.labelled_inputs(row)
        if names_pixels:
            check_image_sizes(student, row, inputs)
        lengths.append(inputs["input_ids"].shape[1])
    if too_long := sum(length > student.context for length in lengths):
        longest = json.loads(rows[lengths.index(max(lengths))]["text"])["place"]
        raise Refusal(
            f"{too_long} of {len(lengths)} rows are longer than the model's {student.context} tokens, "
            f"and none is ever cut. The longest, {longest}, has {max(lengths)}.",
            "Use a model with a longer context, or export in a shorter dialect such as compact.",
        )
    return lengths


def lora_for(model: Any, rank: int, top_layers: int | None) -> LoraConfig:
    """On the language model's linear layers. Below the lowest of them, no gradient has to be computed."""
    layers = next(each for each in model.get_decoder().modules() if isinstance(each, torch.nn.ModuleList))
    adapted = set(layers[-(top_layers or len(layers)) :].modules())
    names = [name for name, each in model.named_modules() if each in adapted and isinstance(each, torch.nn.Linear)]
    return LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=names, task_type="CAUSAL_LM")


def last_whole_save(work: Path) -> str | None:
    """The trainer's state is the last file that a save writes."""
    states = [
        state for state in work.glob("checkpoint-*/trainer_state.json") if state.read_text().rstrip().endswith("}")
    ]
    return max((str(state.parent) for state in states), key=lambda name: int(name.rpartition("-")[2]), default=None)


def config_for(settings: dict[str, Any], rows: int) -> SFTConfig:
    on_gpu = settings["device"] == "gpu"
    if on_gpu and not torch.cuda.is_available():
        raise Refusal(
            f"PyTorch {torch.__version__} can use no GPU here.",
            "Update the driver, set DIORAMA_PYTHON to a Python whose PyTorch can, or train with --device cpu.",
        )
    processes = int(os.environ.get("WORLD_SIZE", "1"))
    rows_each = math.ceil(settings["batchSize"] / processes)
    steps = math.ceil(rows / (rows_each * processes)) * settings["epochs"]
    return SFTConfig(
        settings["work"],
        use_cpu=not on_gpu,
        bf16=on_gpu and half_precision() == torch.bfloat16,
        gradient_checkpointing=on_gpu,
        num_train_epochs=settings["epochs"],
        learning_rate=settings["learningRate"],
        warmup_steps=0.05,
        seed=settings["seed"],
        per_device_train_batch_size=1,
        gradient_accumulation_steps=rows_each,
        max_length=None,
        dataset_kwargs={"skip_prepare_dataset": True},
        remove_unused_columns=False,
        dataloader_pin_memory=on_gpu,
        save_steps=min(MOST_STEPS_UNSAVED, math.ceil(steps / SAVES)),
        save_total_limit=1,
        save_on_each_node=True,
        logging_steps=1,
        logging_nan_inf_filter=False,
        disable_tqdm=True,
        report_to="none",
    )


def main(settings: dict[str, Any]) -> None:
    work, rank = Path(settings["work"]), settings["loraRank"]
    rows = Dataset.from_text(settings["rows"], cache_dir=str(work / "arrow"))
    config = config_for(settings, len(rows))
    student = Student(settings["model"])
    lengths = checked_lengths(student, rows, names_pixels=settings["namesPixels"])
    if rank and any(os.environ.get(f"ACCELERATE_USE_{sharder}") == "true" for sharder in ["FSDP", "DEEPSPEED"]):
        raise Refusal("LoRA cannot be merged into a sharded model.", "Add --lora-rank 0, or do not shard.")
    # Small updates to the weights themselves would be rounded away in half precision.
    model = student.load(half_precision() if rank and config.bf16 else torch.float32)
    trainer = Trainer(
        model,
        config,
        data_collator=lambda batch: student.labelled_inputs(json.loads(batch[0]["text"])),
        train_dataset=rows,
        processing_class=student.processor,
        peft_config=lora_for(model, rank, settings["topLayers"]) if rank else None,
        callbacks=[Reporter()],
    )
    trainer.remove_callback(PrinterCallback)
    trainer.model_accepts_loss_kwargs = True
    save = last_whole_save(work)
    trainer.train(resume_from_checkpoint=save)

    if trainer.is_fsdp_enabled:
        trainer.accelerator.state.fsdp_plugin.set_state_dict_type("FULL_STATE_DICT")
    if not rank:
        trainer.save_model(settings["weights"])
    elif is_first_process():
        trainer.model.merge_and_unload().save_pretrained(settings["weights"])
    if is_first_process():
        student.processor.save_pretrained(settings["weights"])
        tell(
            result={
                "device": config.device.type,
                "processes": config.world_size,
                "batchSize": config.gradient_accumulation_steps * config.world_size,
                "tokens": sum(lengths),
                "longestRow": max(lengths),
                "resumedAt": int(save.rpartition("-")[2]) if save else 0,
                "losses": [entry["loss"] for entry in trainer.state.log_history if "loss" in entry],
            }
        )
    trainer.accelerator.end_training()
