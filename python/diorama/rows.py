"""A server's tasks as rows for trainers."""

from collections.abc import Iterator
from typing import Any

from diorama.client import Client
from diorama.wire import DEFAULT_URL, DioramaError, Result, Split, picture

Row = dict[str, Any]


def _row(result: Result, earlier: list[str]) -> Row:
    shown = result["observation"]
    # An `images` key, even an empty one, would make TRL take the rows for a vision set.
    images = {"images": [picture(png) for png in shown["images"]]} if shown["images"] else {}
    return {"prompt": shown["prompt"], "task": shown["task"], "earlier": earlier, **images}


def step_rows(url: str = DEFAULT_URL, split: Split = "train") -> Iterator[Row]:
    """For `StepReward`: each state on the way through each task, with the replies that lead there."""
    with Client(url) as client:
        solved = 0
        for task in client.tasks(split):
            replies = client.ask("solution", {"task": task["id"]})["replies"] or []
            solved += bool(replies)
            result = client.reset(task=task["id"], prompt=True)
            for position, reply in enumerate(replies):
                if result["done"]:
                    break
                yield _row(result, replies[:position])
                result = client.step(reply)
    if not solved:
        raise DioramaError("The dialect can express none of the tasks. Give `diorama serve` another --dialect.")


def task_rows(url: str = DEFAULT_URL, split: Split = "train") -> Iterator[Row]:
    """For `ToolEnv`: the first state of each task."""
    with Client(url) as client:
        for task in client.tasks(split):
            yield _row(client.reset(task=task["id"], prompt=True), [])


def verl_rows(url: str = DEFAULT_URL, split: Split = "train") -> Iterator[Row]:
    """For `WorldAgentLoop`, which gets its prompts from the server. verl wants one here, so it is the task's id."""
    with Client(url) as client:
        tasks = client.tasks(split)
    for index, task in enumerate(tasks):
        yield {
            "data_source": "diorama",
            "agent_name": "diorama",
            "prompt": [{"role": "user", "content": task["id"]}],
            "reward_model": {"style": "rule", "ground_truth": task["id"]},
            "extra_info": {"index": index, "split": split, "task": task["id"]},
        }
