"""Reward functions for TRL's `GRPOTrainer`, over the rows of `step_rows`."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, Literal, NamedTuple

from accelerate import PartialState
from accelerate.utils import gather_object

from diorama.client import Client
from diorama.wire import DEFAULT_URL, frame, given

Reward = Literal["task", "self-score", "consensus"]
Method = Literal["state", "paper"]


class _Sample(NamedTuple):
    task: str
    earlier: list[str]
    reply: str
    is_local: bool


class StepReward:
    """Has the server try each reply on a fork of its row's state. None means that a reply could not be scored."""

    def __init__(self, reward: Reward, tokenizer: Any, url: str = DEFAULT_URL, method: Method | None = None) -> None:
        # TRL names its metrics after this.
        self.__name__ = reward
        self._question = given({"reward": reward, "method": method})
        self._tokenizer = tokenizer
        self._url = url

    def __call__(
        self, *, completion_ids: Sequence[Sequence[int]], task: Sequence[str], earlier: Sequence[list[str]], **_: Any
    ) -> list[float | None]:
        # TRL's `completions` are parsed, and may have lost the thought or the tool call that a dialect acts by.
        replies = [self._tokenizer.decode(ids, skip_special_tokens=True) for ids in completion_ids]
        # TRL may spread a group over processes, and a consensus needs all of it.
        shares = gather_object([list(zip(task, earlier, replies, strict=True))])
        local = PartialState().process_index
        samples = [_Sample._make([*row, rank == local]) for rank, share in enumerate(shares) for row in share]
        groups = [list(group) for _, group in groupby(samples, lambda sample: (sample.task, sample.earlier))]
        groups = [group for group in groups if any(sample.is_local for sample in group)]
        return [
            reward
            for group, rewards in zip(groups, self._score(groups), strict=True)
            for sample, reward in zip(group, rewards, strict=True)
            if sample.is_local
        ]

    def _score(self, groups: list[list[_Sample]]) -> list[list[float | None]]:
        with Client(self._url) as client:
            for number, (first, *_) in enumerate(groups):
                client.batch(frames_to(first.task, first.earlier, f"group-{number}"))
            questions = [
                frame("score", {**self._question, "replies": [sample.reply for sample in group]}, f"group-{number}")
                for number, group in enumerate(groups)
            ]
            return [scores["rewards"] for scores in client.batch(questions)]


def frames_to(task: str, earlier: Sequence[str], episode: str | None = None) -> list[dict[str, Any]]:
    """The requests that bring an episode to a row's state."""
    start = frame("reset", {"task": task, "text": False, "screenshot": False}, episode)
    return [start, *(frame("step", {"action": reply}, episode) for reply in earlier)]
