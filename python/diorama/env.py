"""A served world as a Gymnasium environment."""

from copy import copy, deepcopy
from typing import Any, Self, Unpack

import gymnasium

from diorama.client import Client
from diorama.spaces import AnyText
from diorama.view import Info, Observation, Settings, Transition, observation_space, reset_request, transition_of
from diorama.wire import DEFAULT_URL


class WorldEnv(gymnasium.Env[Observation, str]):
    """An action is the policy's whole reply, or a bare action in the dialect.

    A step that cannot be scored is truncated, and its reward is NaN.
    """

    def __init__(self, url: str = DEFAULT_URL, **settings: Unpack[Settings]) -> None:
        self.client = Client(url)
        self._settings = settings
        self.action_space = AnyText()
        space: Any = observation_space(self.client, settings)
        self.observation_space = space

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, Info]:
        """The options are those of the server's reset, such as `task`, `split`, `goal` and `snapshot`."""
        super().reset(seed=seed)
        request = reset_request(self._settings, options, seed, self.np_random)
        observation, *_, info = transition_of(self.client.reset(**request))
        return observation, info

    def step(self, action: str) -> Transition:
        return transition_of(self.client.step(action))

    def fork(self) -> Self:
        """An independent environment that goes on from this moment. Close it when done."""
        snapshot = self.client.ask("snapshot")
        twin = copy(self)
        twin.client, twin.np_random = Client(self.client.url), deepcopy(self.np_random)
        try:
            twin.client.ask("restore", snapshot)
        finally:
            self.client.ask("release", snapshot)
        return twin

    def close(self) -> None:
        self.client.close()
