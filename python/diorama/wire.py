"""What `diorama serve` sends."""

import json
from base64 import b64decode
from io import BytesIO
from typing import Any, Literal, TypedDict

from PIL import Image

DEFAULT_URL = "http://127.0.0.1:8000"

Split = Literal["train", "test"]


class DioramaError(Exception):
    """A failure that the user can act on. `code` is the server's, if the server refused."""

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code


class Message(TypedDict):
    role: str
    content: str | list[dict[str, str]]


class Score(TypedDict):
    success: int | None
    progress: float
    false_completion: bool
    side_effects: int | None


class Shown(TypedDict):
    text: str
    screenshot: str | None
    goal: str | None
    task: str | None
    url: str
    rung: str | None
    mistake: str | None
    ignorance: str | None
    error: str | None
    truncated: bool
    score: Score | None
    prompt: list[Message] | None
    images: list[str] | None


class Result(TypedDict):
    """The reply to a reset or a step. A reward of None is "not scored"."""

    observation: Shown
    reward: float | None
    done: bool


class Task(TypedDict):
    id: str
    split: Split
    kind: str
    instruction: str


def frame(kind: str, data: Any = None, episode: str | None = None) -> dict[str, Any]:
    return given({"type": kind, "data": data, "episode": episode})


def given(fields: dict[str, Any]) -> dict[str, Any]:
    """Leaves out what is None, so that the server's default holds."""
    return {name: value for name, value in fields.items() if value is not None}


def encode(request: dict[str, Any]) -> str:
    # Seeds and positions often come as NumPy's integers.
    return json.dumps(request, default=lambda number: number.__index__())


def data_of(reply: dict[str, Any]) -> Any:
    if reply["type"] == "error":
        raise DioramaError(reply["data"]["message"], reply["data"]["code"])
    return reply.get("data")


def picture(png: str) -> Image.Image:
    return Image.open(BytesIO(b64decode(png))).convert("RGB")
