"""Whole episodes for TRL's `environment_factory`, over the rows of `task_rows`."""

from typing import Any

from diorama.client import Client
from diorama.wire import DEFAULT_URL, DioramaError, Result

OVER = "The episode is over. Call no more tools."


class ToolEnv:
    """TRL makes a tool of every public method but `reset` and `get_reward`, and shows the model its docstring."""

    def __init__(self, url: str = DEFAULT_URL) -> None:
        self._client = Client(url)
        self._last: Result | None = None
        self._fault: DioramaError | None = None

    def reset(self, task: str, **_: Any) -> None:
        self._last, self._fault = self._client.reset(task=task, prompt=True), None
        if self._last["observation"]["images"]:
            raise DioramaError("ToolEnv shows text only. Give `diorama serve` a dialect that reads text.")

    def act(self, reply: str) -> str:
        """Takes one step in the app, and returns the next screen.

        Args:
            reply: Your whole reply for this step, in the form that the system prompt asks for.
        """
        if self._last is None or self._last["done"] or self._fault:
            return OVER
        try:
            # A model may give any JSON value, which is its mistake and no fault of the server.
            self._last = self._client.step(str(reply))
        except DioramaError as fault:
            # TRL would show it to the model and go on, and the episode would score 0.
            self._fault = fault
            return OVER
        prompt = self._last["observation"]["prompt"]
        return OVER if self._last["done"] or not prompt else str(prompt[-1]["content"])

    def get_reward(self) -> float | None:
        """The checker's 1 or 0, or None if the world could not go on. An episode that never stopped has failed."""
        if self._fault:
            raise self._fault
        return self._last["reward"] if self._last and self._last["done"] else 0.0
