"""verl's own dataset, worker and advantages around the agent loop. The model server and the queue are stand-ins."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest import IsolatedAsyncioTestCase, mock

import numpy as np
import torch
from diorama.rows import verl_rows
from hydra import compose, initialize_config_module
from served import UNKNOWN, exported, task_and_solution, url
from student import byte_tokenizer, save_student
from torch.nn.utils.rnn import pad_sequence
from verl import DataProto
from verl.trainer.ppo.core_algos import AdvantageEstimator
from verl.trainer.ppo.v1 import agent_loop_tq
from verl.trainer.ppo.v1.utils import compute_advantage_for_multi_trajectories
from verl.utils.dataset.rl_dataset import RLHFDataset
from verl.workers.rollout.replica import TokenOutput


class ScriptedServer:
    """Each episode that it has not met takes the next script."""

    def __init__(self, scripts: list[list[str]]) -> None:
        self.waiting = [list(script) for script in scripts]
        self.scripts: dict[str, list[str]] = {}
        self.sampled: list[list[int]] = []

    async def generate(self, request_id: str, **_: Any) -> Any:
        if request_id not in self.scripts:
            self.scripts[request_id] = self.waiting.pop(0)
        # The padding vanishes from the text, so ids that were encoded again would differ.
        ids = byte_tokenizer().encode(f"<|endoftext|>{self.scripts[request_id].pop(0)}<|im_end|>")
        self.sampled.append(ids)
        versions = {"min_global_steps": 4, "max_global_steps": 4}
        return TokenOutput(token_ids=ids, log_probs=[-0.5] * len(ids), extra_fields=versions)


class AgentLoop(IsolatedAsyncioTestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(TemporaryDirectory()))
        self.task, self.solution = task_and_solution()
        self.queue = self.enterContext(mock.patch.object(agent_loop_tq, "tq", mock.AsyncMock(init=mock.Mock())))

    async def roll_out(self, server: ScriptedServer, prompt_length: int = 4000) -> list[dict[str, Any]]:
        loops = [{"name": "diorama", "_target_": "diorama.agent_loop.WorldAgentLoop", "url": url()}]
        (self.folder / "loops.yaml").write_text(json.dumps(loops))
        settings = [
            f"data.max_prompt_length={prompt_length}",
            "data.filter_overlong_prompts=false",
            f"actor_rollout_ref.model.path={save_student(self.folder / 'student', sees=False)}",
            "actor_rollout_ref.rollout.name=vllm",
            f"actor_rollout_ref.rollout.n={len(server.waiting)}",
            f"actor_rollout_ref.rollout.agent.agent_loop_config_path={self.folder / 'loops.yaml'}",
        ]
        with initialize_config_module("verl.trainer.config", version_base=None):
            config = compose("ppo_trainer", settings)
        worker = agent_loop_tq.AgentLoopWorkerTQ.__ray_metadata__.modified_class(config, server)
        verl_rows(url()).to_parquet(self.folder / "train.parquet")
        rows = RLHFDataset([str(self.folder / "train.parquet")], worker.tokenizer, config.data)
        row = next(rows[i] for i in range(len(rows)) if rows[i]["extra_info"]["task"] == self.task)
        trajectory = {"step": 4, "sample_index": 0, "rollout_n": 0, "validate": False}
        await worker._run_prompt({**row, "uid": "group", "global_steps": 4}, {}, trajectory)
        return sorted(
            (call.kwargs for call in self.queue.async_kv_batch_put.call_args_list), key=lambda put: len(put["keys"])
        )

    async def test_a_group_becomes_advantages(self) -> None:
        server = ScriptedServer([self.solution, ["stop []"], [UNKNOWN]])
        stopped, solved = await self.roll_out(server)
        self.assertEqual(self.queue.async_kv_put.call_args.kwargs["tag"], {"status": "finished"})
        self.assertEqual({tag["min_global_steps"] for tag in solved["tags"]}, {4})
        samples = [put["fields"][i] for put in [solved, stopped] for i in range(len(put["keys"]))]
        for sample, row in zip(samples[:3], exported(self.task), strict=True):
            wanted = byte_tokenizer().apply_chat_template(row["prompt"], add_generation_prompt=True, return_dict=False)
            self.assertEqual(sample["prompts"].tolist(), wanted)
            self.assertIn(sample["responses"].tolist(), server.sampled)
            self.assertEqual(sample["loss_mask"].tolist(), [1] * len(sample["responses"]))
            self.assertEqual(len(sample["rollout_log_probs"]), len(sample["responses"]))

        def padded(name: str) -> Any:
            return pad_sequence([sample[name] for sample in samples], batch_first=True)

        tensors = {"token_level_rewards": padded("rm_scores"), "response_mask": padded("response_mask")}
        batch = DataProto.from_dict(tensors, {"uid": np.array(["group"] * 4, dtype=object)})
        batch = compute_advantage_for_multi_trajectories(
            batch, solved["keys"] + stopped["keys"], AdvantageEstimator.GRPO
        )
        torch.testing.assert_close(batch.batch["advantages"][:, 0], torch.tensor([1, 1, 1, -1]) * 0.5**0.5)

    async def test_a_prompt_is_never_cut(self) -> None:
        with self.assertLogs(agent_loop_tq.logger, "ERROR") as logs:
            self.assertEqual(await self.roll_out(ScriptedServer([self.solution]), prompt_length=500), [])
        self.assertIn("Raise data.max_prompt_length", logs.output[0])
