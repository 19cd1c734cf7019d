"""Samples only valid replies, for a model that has not yet learned to write one and so would never be rewarded."""

import json
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from itertools import groupby
from typing import Any

import torch
from trl.models import unwrap_model_for_generation

from diorama.client import Client
from diorama.rewards import frames_to
from diorama.rows import Row
from diorama.wire import DioramaError


def _key(prompt: Any) -> str:
    return json.dumps(prompt, sort_keys=True)


def _keeping_to(choices: Sequence[list[int]], start: int, end: int) -> Callable[[int, Any], list[int]]:
    following: dict[tuple[int, ...], set[int]] = {}
    for ids in choices:
        for position, token in enumerate(ids):
            following.setdefault(tuple(ids[:position]), set()).add(token)
    return lambda _, ids: sorted(following.get(tuple(ids[start:].tolist()), {end}))


class ConstrainedRollout:
    """A `rollout_func` for TRL, over the rows of `step_rows`. The server says which replies are valid."""

    def __init__(self, rows: Iterable[Row], url: str) -> None:
        self._url = url
        # TRL gives a rollout the prompts alone. A prompt is not unique if it leaves out the ids or most of a screen.
        self._states: dict[str, tuple[str, list[str]]] = {}
        for row in rows:
            if "images" in row:
                raise DioramaError("Only text prompts can be constrained. Train with `diorama train` first instead.")
            self._states.setdefault(_key(row["prompt"]), (row["task"], row["earlier"]))

    def __call__(self, prompts: list[Any], trainer: Any) -> dict[str, Any]:
        prompt_ids: list[list[int]] = []
        completion_ids: list[list[int]] = []
        with unwrap_model_for_generation(trainer.model_wrapped, trainer.accelerator) as model, torch.no_grad():
            for prompt, group in groupby(prompts):
                ids = trainer.processing_class.apply_chat_template(
                    prompt, add_generation_prompt=True, return_dict=False, **trainer.chat_template_kwargs
                )
                samples = self._sample(model, trainer, ids, self._choices(prompt), len(list(group)))
                prompt_ids += [ids] * len(samples)
                completion_ids += samples
        return {"prompt_ids": prompt_ids, "completion_ids": completion_ids, "logprobs": None}

    def _choices(self, prompt: Any) -> list[str]:
        with Client(self._url) as client:
            client.batch(frames_to(*self._states[_key(prompt)]))
            replies: list[str] = client.ask("choices")["replies"]
        return replies

    def _sample(self, model: Any, trainer: Any, prompt: list[int], replies: list[str], count: int) -> list[list[int]]:
        tokenizer = trainer.processing_class
        end = tokenizer.eos_token_id
        choices = [[*ids, end] for ids in tokenizer(replies, add_special_tokens=False)["input_ids"]]
        inputs = torch.tensor([prompt] * count, device=trainer.accelerator.device)
        sampling = copy(trainer.generation_config)
        sampling.max_new_tokens = max(map(len, choices))
        outputs = model.generate(
            input_ids=inputs,
            attention_mask=torch.ones_like(inputs),
            generation_config=sampling,
            prefix_allowed_tokens_fn=_keeping_to(choices, len(prompt), end),
        )
        return [ids[: ids.index(end) + 1] for ids in outputs[:, len(prompt) :].tolist()]
