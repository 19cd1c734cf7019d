"""A student as a BrowserGym agent. `diorama browsergym` writes its prompts, asks the model and reads the replies."""

import json
import subprocess
import weakref
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from browsergym.core.action.highlevel import HighLevelActionSet
from browsergym.experiments import AbstractAgentArgs, Agent, AgentInfo
from PIL import Image

from diorama.wire import DioramaError

PASSED_ON = ["goal", "url", "open_pages_titles", "last_action", "axtree_object", "dom_object"]


class StudentAgent(Agent):
    """`options` are those of `diorama browsergym`, and `command` is how to start Diorama.

    Give the environment `action_mapping=agent.action_set.to_python_code`. After a stop, the action is None.
    """

    def __init__(self, options: Sequence[str], command: Sequence[str] = ("diorama",)) -> None:
        self.action_set = HighLevelActionSet(["chat", "infeas", "bid", "coord", "nav", "tab"], strict=True)
        try:
            self._process = subprocess.Popen(
                [*command, "browsergym", *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
            )
        except OSError as error:
            raise DioramaError(f"Cannot start {command[0]}: {error}. Put it on PATH, or give `command`.") from error
        # BrowserGym's experiments never close an agent.
        self._end = weakref.finalize(self, self._process.communicate)

    def obs_preprocessor(self, obs: dict[str, Any]) -> dict[str, Any]:
        """The usual one drops the trees."""
        return obs

    def get_action(self, obs: dict[str, Any]) -> tuple[str | None, AgentInfo]:
        png = BytesIO()
        Image.fromarray(obs["screenshot"]).save(png, "PNG", compress_level=1)
        report = {name: obs[name] for name in PASSED_ON}
        report |= {
            "active_page_index": int(obs["active_page_index"][0]),
            "screenshot": b64encode(png.getvalue()).decode(),
        }
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        with suppress(BrokenPipeError):
            print(json.dumps(report), file=requests, flush=True)
        line = replies.readline()
        if not line:
            raise DioramaError("`diorama browsergym` has ended. The cause is on standard error.")
        answer = json.loads(line)
        return answer["action"], AgentInfo(think=answer["reply"], extra_info=answer)

    def close(self) -> None:
        self._end()


@dataclass
class StudentAgentArgs(AbstractAgentArgs):
    """For BrowserGym's `ExpArgs`."""

    options: Sequence[str] = ()
    command: Sequence[str] = ("diorama",)

    def make_agent(self) -> StudentAgent:
        return StudentAgent(self.options, self.command)
