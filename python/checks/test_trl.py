"""TRL's real GRPOTrainer, on a model of a few thousand random weights."""

import json
import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest import TestCase, mock

import torch
from diorama import grpo
from diorama.rewards import StepReward
from diorama.rows import step_rows, task_rows
from diorama.tool_env import ToolEnv
from diorama.wire import DioramaError
from safetensors.torch import load_file
from served import UNKNOWN, exported, task_and_solution, url
from student import byte_tokenizer, save_student, text_model
from trl import GRPOConfig, GRPOTrainer
from trl.chat_template_utils import qwen2_5_chat_template


def batch_of(replies: list[str], earlier: list[list[str]]) -> dict[str, Any]:
    tasks = [task_and_solution()[0]] * len(replies)
    ids = byte_tokenizer()([f"{reply}<|im_end|>" for reply in replies])["input_ids"]
    return {"completion_ids": ids, "task": tasks, "earlier": earlier}


class Rewards(TestCase):
    def test_rows_are_those_of_the_export(self) -> None:
        prompts = [(row["task"], row["prompt"]) for row in step_rows(url())]
        self.assertCountEqual(prompts, [(row["episode"], row["prompt"]) for row in exported()])
        self.assertTrue(all(step_rows(url())["earns"]))

    def test_each_reward_scores_each_group_on_its_own_state(self) -> None:
        _, (first, second, stop) = task_and_solution()
        batch = batch_of([first, "click [7]", UNKNOWN, "?", stop, "go_back"], [[]] * 4 + [[first, second]] * 2)
        self.assertEqual(StepReward("task", byte_tokenizer(), url())(**batch)[:5], [1 / 3, 1 / 3, None, 0, 1])
        self.assertEqual(StepReward("consensus", byte_tokenizer(), url())(**batch)[:4], [1, 1, None, 0])
        scores = StepReward("self-score", byte_tokenizer(), url())(**batch)
        self.assertEqual([score and score >= 0.5 for score in scores[:4]], [True, True, None, 0])

    def test_a_consensus_counts_the_replies_of_other_processes(self) -> None:
        batch = batch_of(["click [7]", "click [10]"], [[], []])
        elsewhere = [(batch["task"][0], [], "click [10]"), (batch["task"][0], ["click [7]"], "go_back")]
        with mock.patch("diorama.rewards.gather_object", lambda shares: [*shares, elsewhere]):
            self.assertEqual(StepReward("consensus", byte_tokenizer(), url())(**batch), [0, 1])


class Training(TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(TemporaryDirectory()))
        torch.manual_seed(0)

    def test_the_command_takes_steps_with_each_reward(self) -> None:
        student = Path(save_student(self.folder / "student", sees=False))
        for reward in ["task", "self-score", "consensus"]:
            out = self.folder / reward
            arguments = ["--model_name_or_path", str(student), "--output_dir", str(out), "--reward", reward]
            arguments += ["--url", os.environ["COMPACT_URL"], "--constrain", "--disable_tqdm", "true"]
            arguments += ["--max_steps", "1", "--per_device_train_batch_size", "32", "--learning_rate", "0.01"]
            with self.subTest(reward):
                trainer = grpo.train(arguments)
                self.assertGreater(trainer.state.log_history[-2]["grad_norm"], 0)
                self.assertTrue(any(trainer._logs["advantages"]))
                entry = json.loads((out / grpo.LOG).read_text(encoding="utf-8").splitlines()[-1])
                groups = [set(entry["rewards"][start : start + 8]) - {None} for start in range(0, 32, 8)]
                self.assertGreater(max(map(len, groups)), 1)
                for given, advantage in zip(entry["rewards"], trainer._logs["advantages"], strict=True):
                    self.assertTrue(given is not None or advantage == 0)
                before, after = (load_file(folder / "model.safetensors") for folder in [student, out])
                self.assertFalse(torch.equal(before["lm_head.weight"], after["lm_head.weight"]))
                self.assertRaisesRegex(DioramaError, "not empty", grpo.train, arguments)

    def test_whole_episodes_as_tool_calls(self) -> None:
        task, solution = task_and_solution()
        tokenizer = byte_tokenizer()
        tokenizer.chat_template = qwen2_5_chat_template
        sizes = {"num_generations": 3, "per_device_train_batch_size": 3, "max_completion_length": 4000}
        config = GRPOConfig(str(self.folder), max_steps=1, use_cpu=True, bf16=False, disable_tqdm=True, **sizes)
        trainer = GRPOTrainer(
            text_model(tokenizer),
            args=config,
            train_dataset=task_rows(url()).filter(lambda row: row["task"] == task),
            processing_class=tokenizer,
            environment_factory=partial(ToolEnv, url()),
        )

        def calling(reply: str | None) -> str:
            call = json.dumps({"name": "act", "arguments": {"reply": reply}})
            return (f"<tool_call>\n{call}\n</tool_call>" if reply else "Done.") + "<|im_end|>"

        # Random weights call no tool, so sampling is scripted: one rollout solves, one stops, one meets ignorance.
        turns: list[list[str | None]] = [
            [solution[0], "stop []", UNKNOWN],
            [solution[1], None, None],
            [solution[2]],
            [None],
        ]
        sampled = [(tokenizer([calling(reply) for reply in turn])["input_ids"], None, None) for turn in turns]
        with mock.patch.object(trainer, "_generate_single_turn", side_effect=sampled):
            trainer.train()
        self.assertEqual(str(list(trainer._logs["rewards"]["ToolEnv"])), "[1.0, 0.0, nan]")
        self.assertEqual([round(each, 1) for each in trainer._logs["advantages"]], [0.7, -0.7, 0])

    def test_a_lost_server_is_no_failure_of_the_agent(self) -> None:
        task, solution = task_and_solution()
        env = ToolEnv(url())
        env.reset(task)
        self.assertEqual(env.act(solution[0]), exported(task)[1]["prompt"][-1]["content"])
        env._client.close()
        env.act(solution[1])
        self.assertRaises(DioramaError, env.get_reward)
        env._client.close()
