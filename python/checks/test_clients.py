"""OpenEnv's own client, and ours."""

import os
import socket
from unittest import TestCase, mock

from diorama.client import Client
from diorama.wire import DioramaError
from openenv.core import GenericEnvClient
from served import UNKNOWN, task_and_solution, url


class OpenEnv(TestCase):
    def test_solves_a_task_and_tells_ignorance_from_failure(self) -> None:
        task, solution = task_and_solution()
        with GenericEnvClient(base_url=url()).sync() as env:
            first = env.reset(task=task, screenshot=True)
            self.assertIn("link 'Books'", first.observation["text"])
            self.assertTrue(first.observation["screenshot"].startswith("iVBOR"))
            results = [env.step({"action": reply}) for reply in solution]
            self.assertEqual([(each.reward, each.done) for each in results], [(0, False), (0, False), (1, True)])
            self.assertEqual(env.state()["step_count"], 3)
            env.reset(task=task)
            cut = env.step({"action": UNKNOWN})
            self.assertEqual((cut.reward, cut.done, cut.observation["truncated"]), (None, True, True))
            with self.assertRaisesRegex(RuntimeError, "SESSION_ERROR"):
                env.step({"action": UNKNOWN})


class OurClient(TestCase):
    def test_passes_on_a_refusal_and_goes_on(self) -> None:
        with Client(url()) as client:
            with self.assertRaises(DioramaError) as caught:
                client.reset(sead=1)
            self.assertEqual(caught.exception.code, "VALIDATION_ERROR")
            self.assertFalse(client.reset(seed=1)["done"])
            with self.assertRaisesRegex(DioramaError, "no tasks in the split 'test'"):
                client.tasks("test")

    def test_never_takes_a_late_reply_for_the_next(self) -> None:
        with Client(url()) as client:
            client.reset(seed=1)
            with mock.patch.object(client._socket, "recv", side_effect=KeyboardInterrupt):
                self.assertRaises(KeyboardInterrupt, client.ask, "tasks")
            self.assertIn("observation", client.reset(seed=1))

    def test_names_a_missing_server(self) -> None:
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            with self.assertRaisesRegex(DioramaError, "diorama serve"):
                Client(f"http://127.0.0.1:{deaf.getsockname()[1]}").reset()

    def test_sends_the_token(self) -> None:
        with Client(os.environ["GUARDED_URL"]) as client:
            with self.assertRaisesRegex(DioramaError, "DIORAMA_TOKEN"):
                client.reset()
            with mock.patch.dict(os.environ, DIORAMA_TOKEN=os.environ["GUARDED_TOKEN"]):
                self.assertIsNone(client.reset()["observation"]["goal"])
