"""Gymnasium's terms for what the server takes and sends."""

import math
from typing import Any, NotRequired, TypedDict

import numpy as np
from gymnasium import spaces

from diorama.client import Client
from diorama.spaces import AnyChat, AnyImage, AnyText, Pixels
from diorama.wire import Message, Result, Split, given, picture


class Settings(TypedDict, total=False):
    """What holds for every episode. Whatever is left out is the server's choice."""

    split: Split
    task: str | int
    goal: str
    dialect: str
    screenshot: bool


class Observation(TypedDict):
    """All that the policy may see. With no goal, `goal` and `prompt` are empty."""

    text: str
    goal: str
    url: str
    prompt: list[Message]
    images: NotRequired[tuple[Pixels, ...]]
    screenshot: NotRequired[Pixels]


Info = dict[str, Any]
Transition = tuple[Observation, float, bool, bool, Info]

STARTS = {"task", "goal", "snapshot"}


def reset_request(
    settings: Settings, options: dict[str, Any] | None, seed: int | None, generator: np.random.Generator
) -> dict[str, Any]:
    """A given seed means what it does to any other client. Later episodes draw theirs from the generator."""
    options = given(options or {})
    usual = {**settings, "seed": int(generator.integers(2**31)) if seed is None else seed}
    replaced = STARTS if STARTS & options.keys() else set()
    if "snapshot" in options:
        replaced = replaced | {"seed", "split"}
    return given({name: value for name, value in usual.items() if name not in replaced}) | options | {"prompt": True}


def observation_space(client: Client, settings: Settings) -> spaces.Dict:
    """Asks the server, which knows whether the dialect needs pixels."""
    first = client.reset(**given({**settings, "seed": 0}))
    client.ask("release")
    parts: dict[str, spaces.Space[Any]] = {"text": AnyText(), "goal": AnyText(), "url": AnyText(), "prompt": AnyChat()}
    if first["observation"]["screenshot"]:
        parts |= {"screenshot": AnyImage(), "images": spaces.Sequence(AnyImage())}
    return spaces.Dict(parts)


def transition_of(result: Result) -> Transition:
    shown = result["observation"]
    observation: Observation = {
        "text": shown["text"],
        "goal": shown["goal"] or "",
        "url": shown["url"],
        "prompt": shown["prompt"] or [],
    }
    if shown["screenshot"]:
        observation["screenshot"] = np.array(picture(shown["screenshot"]))
        observation["images"] = tuple(np.array(picture(png)) for png in shown["images"] or [])
    # A vector environment takes each key's type from its first value, so none is None, and a share is never an int.
    score = shown["score"]
    info = given({name: shown.get(name) for name in ["task", "rung", "mistake", "ignorance", "error"]})
    info |= given({**score, "progress": float(score["progress"])}) if score else {}
    # A reward must be a float, and 0 would blame the agent for what the world does not know.
    unscored = math.nan if shown["task"] else 0.0
    reward = unscored if result["reward"] is None else float(result["reward"])
    return observation, reward, result["done"] and not shown["truncated"], shown["truncated"], info
