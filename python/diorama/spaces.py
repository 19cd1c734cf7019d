"""Gymnasium's own spaces need a fixed alphabet, length or size, and screens have none."""

import string
from typing import Any, TypeAlias, TypeVar

import numpy as np
from gymnasium import Space
from numpy.typing import NDArray

from diorama.wire import Message

Pixels: TypeAlias = NDArray[np.uint8]
T = TypeVar("T")


class _Unbounded(Space[T]):
    @property
    def is_np_flattenable(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class AnyText(_Unbounded[str]):
    def contains(self, x: Any) -> bool:
        return isinstance(x, str)

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        return "".join(self.np_random.choice(list(string.ascii_letters), 12))


class AnyImage(_Unbounded[Pixels]):
    """Rows, columns and RGB."""

    def contains(self, x: Any) -> bool:
        return isinstance(x, np.ndarray) and x.dtype == np.uint8 and x.ndim == 3 and x.shape[2] == 3

    def sample(self, mask: Any = None, probability: Any = None) -> Pixels:
        pixels: Pixels = self.np_random.integers(256, size=(8, 8, 3), dtype=np.uint8)
        return pixels


class AnyChat(_Unbounded[list[Message]]):
    def contains(self, x: Any) -> bool:
        return isinstance(x, list) and all(isinstance(turn, dict) and turn.keys() == {"role", "content"} for turn in x)

    def sample(self, mask: Any = None, probability: Any = None) -> list[Message]:
        return [{"role": "user", "content": AnyText(seed=self.np_random).sample()}]
