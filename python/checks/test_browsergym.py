"""BrowserGym's own experiment loop on MiniWoB, with the scripted model of tests/support/miniwob-solver.ts."""

import json
import os
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest import TestCase, mock

from browsergym.core import _get_global_playwright
from browsergym.experiments import EnvArgs, ExpArgs, get_exp_result
from diorama.browser_agent import StudentAgentArgs

TASKS = ["click-button", "click-link", "click-checkboxes", "enter-text", "choose-list"]


class MiniWob(TestCase):
    def setUp(self) -> None:
        package = find_spec("miniwob")
        assert package and package.origin
        pages = Path(package.origin).parent / "html" / "miniwob"
        self.enterContext(mock.patch.dict(os.environ, MINIWOB_URL=f"{pages.as_uri()}/"))
        # BrowserGym would want Playwright's own Chromium, and download a tokenizer for its statistics.
        chromium = _get_global_playwright().chromium
        launch = partial(chromium.launch, executable_path=os.environ["CHROMIUM"])
        self.enterContext(mock.patch.object(type(chromium), "launch", staticmethod(launch)))
        self.enterContext(mock.patch("browsergym.experiments.loop.count_tokens", len))
        self.folder = self.enterContext(TemporaryDirectory())

    def play(self, task: str, *options: str) -> Any:
        agent = StudentAgentArgs(options=options, command=json.loads(os.environ["DIORAMA_COMMAND"]))
        experiment = ExpArgs(agent, EnvArgs(f"miniwob.{task}", task_seed=3, max_steps=8, slow_mo=0), enable_debug=False)
        experiment.prepare(self.folder)
        experiment.run()
        return get_exp_result(experiment.exp_dir).summary_info

    def test_both_dialects_solve_each_task(self) -> None:
        for dialect, task in [(dialect, task) for dialect in ["webarena", "browsergym"] for task in TASKS]:
            # Text has no bid in BrowserGym's dialect, and these links are only text.
            if (dialect, task) == ("browsergym", "click-link"):
                continue
            with self.subTest(dialect=dialect, task=task):
                summary = self.play(
                    task, "--model", "solver", "--base-url", os.environ["MODEL_URL"], "--dialect", dialect
                )
                self.assertEqual((summary["err_msg"], summary["cum_reward"]), (None, 1))

    def test_a_wrong_option_is_an_error_and_no_failed_task(self) -> None:
        summary = self.play("click-button", "--model", "solver", "--dialect", "androidworld")
        self.assertIn("`diorama browsergym` has ended", summary["err_msg"])
