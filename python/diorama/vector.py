"""Many episodes on one socket, which the server steps side by side."""

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from diorama.client import Client
from diorama.spaces import AnyText
from diorama.view import Info, Settings, observation_space, reset_request, transition_of
from diorama.wire import DEFAULT_URL, DioramaError, frame

# Each key of an observation, with its value in every episode.
Observations = dict[str, tuple[Any, ...]]
Transitions = tuple[Observations, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]


class WorldVectorEnv(VectorEnv[Observations, Sequence[str], NDArray[Any]]):
    """Like a `SyncVectorEnv` of `WorldEnv`s: the step after an episode's end ignores its action, and resets."""

    def __init__(self, num_envs: int, url: str = DEFAULT_URL, **settings: Unpack[Settings]) -> None:
        if num_envs < 1:
            raise DioramaError(f"num_envs cannot be {num_envs}. Give a whole number from 1.")
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = num_envs
        self.client = Client(url)
        self._settings = settings
        self._generators = [np_random()[0] for _ in range(num_envs)]
        self._ended = [False] * num_envs
        self.single_action_space = AnyText()
        self.single_observation_space = observation_space(self.client, settings)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Info]:
        """One seed stands for that and the following numbers. A list that repeats a seed gives a group one task."""
        lanes = range(self.num_envs)
        seeds = seed if isinstance(seed, Sequence) else [None if seed is None else seed + lane for lane in lanes]
        self._check_length(seeds, "seeds")
        for lane, given in enumerate(seeds):
            if given is not None:
                self._generators[lane] = np_random(int(given))[0]
        observations, *_, infos = self._send([self._reset(lane, seeds[lane], options) for lane in lanes])
        return observations, infos

    def step(self, actions: Sequence[str]) -> Transitions:
        self._check_length(actions, "actions")
        return self._send(
            [
                self._reset(lane) if self._ended[lane] else frame("step", {"action": action}, f"lane-{lane}")
                for lane, action in enumerate(actions)
            ]
        )

    def close_extras(self, **kwargs: Any) -> None:
        self.client.close()

    def _check_length(self, values: Sequence[object], name: str) -> None:
        if isinstance(values, str) or len(values) != self.num_envs:
            raise DioramaError(f"There are {self.num_envs} environments. Give a list of as many {name}.")

    def _reset(self, lane: int, seed: int | None = None, options: dict[str, Any] | None = None) -> dict[str, Any]:
        return frame("reset", reset_request(self._settings, options, seed, self._generators[lane]), f"lane-{lane}")

    def _send(self, frames: list[dict[str, Any]]) -> Transitions:
        results = self.client.batch(frames)
        self._ended = [result["done"] for result in results]
        observations, rewards, terminated, truncated, infos = zip(*map(transition_of, results), strict=True)
        merged: Info = {}
        for lane, info in enumerate(infos):
            merged = self._add_info(merged, info, lane)
        # A reset earns nothing, which is not the same as a step that cannot be scored.
        earned = np.where([request["type"] == "reset" for request in frames], 0.0, rewards)
        batched = {key: tuple(observation[key] for observation in observations) for key in observations[0]}
        return batched, earned, np.array(terminated), np.array(truncated), merged
