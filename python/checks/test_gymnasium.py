import math
import warnings
from contextlib import closing
from unittest import TestCase

import gymnasium
import numpy as np
from diorama.env import WorldEnv
from diorama.vector import WorldVectorEnv
from diorama.wire import DioramaError
from gymnasium.utils.env_checker import check_env
from served import UNKNOWN, exported, task_and_solution, url

NAME = "Diorama-v0"


def setUpModule() -> None:
    gymnasium.register(NAME, "diorama.env:WorldEnv", vector_entry_point="diorama.vector:WorldVectorEnv")


class Single(TestCase):
    def test_passes_the_checker_without_a_warning(self) -> None:
        for settings in [{}, {"dialect": "qwen3-vl"}]:
            with self.subTest(**settings), warnings.catch_warnings():
                warnings.simplefilter("error", UserWarning)
                with gymnasium.make(NAME, url=url(), **settings) as env:
                    check_env(env.unwrapped)
                    self.assertEqual("screenshot" in env.reset()[0], bool(settings))

    def test_shows_the_prompts_of_the_export(self) -> None:
        task, _ = task_and_solution()
        with WorldEnv(url(), task=task) as env:
            observation, info = env.reset()
            for row in exported(task):
                self.assertEqual(observation["prompt"], row["prompt"])
                observation, reward, terminated, truncated, info = env.step(row["completion"][0]["content"])
        self.assertEqual((reward, terminated, truncated, info["success"]), (1.0, True, False, 1))

    def test_forks_and_does_not_score_ignorance(self) -> None:
        task, solution = task_and_solution()
        with WorldEnv(url(), goal="Look around") as env:
            self.assertEqual(env.reset()[0]["goal"], "Look around")
            env.reset(options={"task": task})
            with env.fork() as twin:
                observation, reward, terminated, truncated, info = twin.step(UNKNOWN)
            self.assertTrue(math.isnan(reward) and truncated and not terminated and observation["prompt"])
            self.assertEqual(info["ignorance"], "unknown")
            snapshot = env.client.ask("snapshot")
            for _ in range(2):
                self.assertEqual([env.step(reply)[1] for reply in solution], [0, 0, 1])
                env.reset(options=snapshot)


class Vector(TestCase):
    def test_does_what_gymnasiums_own_does(self) -> None:
        ours, theirs = (gymnasium.make_vec(NAME, 3, mode, url=url()) for mode in ["vector_entry_point", "sync"])
        with closing(ours), closing(theirs):
            self.assertIsInstance(ours, WorldVectorEnv)
            np.testing.assert_equal(ours.reset(seed=5), theirs.reset(seed=5))
            turns = [("stop []", UNKNOWN, "click [7]"), ("?", "?", "?"), ("click [7]", "stop []", "stop []")] * 2
            results = [ours.step(actions) for actions in turns]
            np.testing.assert_equal(results, [theirs.step(actions) for actions in turns])
            self.assertIn(results[0][0], ours.observation_space)
        np.testing.assert_equal(results[0][1:4], ([0, math.nan, 0], [True, False, False], [False, True, False]))
        self.assertEqual(results[1][4]["_mistake"].tolist(), [False, False, True])

    def test_gives_a_group_one_task(self) -> None:
        with closing(WorldVectorEnv(4, url())) as envs:
            self.assertEqual(len(set(envs.reset(seed=[9] * 4)[0]["goal"])), 1)
            self.assertRaises(DioramaError, envs.step, "stop")
