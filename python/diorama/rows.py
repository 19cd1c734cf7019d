"""A server's tasks as datasets for trainers."""

from base64 import b64decode
from typing import Any

from datasets import Dataset, Image, List

from diorama.client import Client
from diorama.wire import DEFAULT_URL, DioramaError, Result, Split

Row = dict[str, Any]


def _row(result: Result, earlier: list[str]) -> Row:
    shown = result["observation"]
    # An `images` key, even an empty one, would make TRL take the rows for a vision set.
    images = {"images": [{"bytes": b64decode(png), "path": None} for png in shown["images"]]} if shown["images"] else {}
    return {"prompt": shown["prompt"], "task": shown["task"], "earlier": earlier, **images}


def _dataset(rows: list[Row]) -> Dataset:
    # Not `from_generator`, whose cache would hand out the rows of the last world that had this address.
    dataset = Dataset.from_list(rows)
    return dataset.cast_column("images", List(Image())) if "images" in dataset.column_names else dataset


def step_rows(url: str = DEFAULT_URL, split: Split = "train") -> Dataset:
    """For `StepReward`: each state on the way through each task, with the replies that lead there.

    `earns` says whether the task's reward pays for the right reply there, which it does at a milestone or the stop.
    """
    rows = []
    with Client(url) as client:
        for task in client.tasks(split):
            replies = client.ask("solution", {"task": task["id"]})["replies"] or []
            result = client.reset(task=task["id"], prompt=True)
            for position, reply in enumerate(replies):
                if result["done"]:
                    break
                [reward] = client.ask("score", {"replies": [reply], "reward": "task"})["rewards"]
                rows.append({**_row(result, replies[:position]), "earns": bool(reward)})
                result = client.step(reply)
    if not rows:
        raise DioramaError("The dialect can express none of the tasks. Give `diorama serve` another --dialect.")
    return _dataset(rows)


def task_rows(url: str = DEFAULT_URL, split: Split = "train") -> Dataset:
    """For `ToolEnv`: the first state of each task."""
    with Client(url) as client:
        return _dataset([_row(client.reset(task=task["id"], prompt=True), []) for task in client.tasks(split)])


def verl_rows(url: str = DEFAULT_URL, split: Split = "train") -> Dataset:
    """For `WorldAgentLoop`, which gets its prompts from the server. verl wants one here, so it is the task's id."""
    with Client(url) as client:
        ids = [task["id"] for task in client.tasks(split)]
    return _dataset(
        [
            {
                "data_source": "diorama",
                "agent_name": "diorama",
                "prompt": [{"role": "user", "content": task}],
                "reward_model": {"style": "rule", "ground_truth": task},
                "extra_info": {"index": index, "split": split, "task": task},
            }
            for index, task in enumerate(ids)
        ]
    )
