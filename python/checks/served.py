"""The library's world, which tests/support/python-checks.ts serves and exports for these checks."""

import json
import os
from pathlib import Path
from typing import Any

from diorama.client import Client

# The simulator has never seen where this button leads.
UNKNOWN = "click [37]"


def url() -> str:
    return os.environ["WORLD_URL"]


def task_and_solution(dialect: str | None = None) -> tuple[str, list[str]]:
    """A task that takes two clicks and a stop."""
    with Client(url()) as client:
        for task in client.tasks("train"):
            replies = client.ask("solution", {"task": task["id"]})["replies"]
            if [reply.count("Action: click") for reply in replies] == [1, 1, 0] and "stop []" in replies[-1]:
                return task["id"], client.ask("solution", {"task": task["id"], "dialect": dialect})["replies"]
    raise AssertionError("The world has no such task.")


def exported(task: str | None = None) -> list[dict[str, Any]]:
    lines = Path(os.environ["WORLD_EXPORT"], "trl-text.jsonl").read_text(encoding="utf-8").splitlines()
    return [row for row in map(json.loads, lines) if task in (None, row["episode"])]
