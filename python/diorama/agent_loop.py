"""Whole episodes for verl, over the rows of `verl_rows`."""

from typing import Any
from uuid import uuid4

from verl.experimental.agent_loop.agent_loop import AgentLoopBase, AgentLoopOutput
from verl.utils.profiler import simple_timer

from diorama.client import episode_at
from diorama.wire import DEFAULT_URL, DioramaError, Shown, picture


class WorldAgentLoop(AgentLoopBase):
    """Gives one sample for each step, since each step has a prompt of its own, as in the export.

    verl takes the last sample's reward for the episode, and gives its advantage to all of them.
    """

    def __init__(self, *args: Any, url: str = DEFAULT_URL, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.url = url
        if not self.config.trainer.get("use_v1"):
            raise DioramaError("This loop gives several samples for an episode. Set trainer.use_v1=true.")

    async def run(self, sampling_params: dict[str, Any], **row: Any) -> list[AgentLoopOutput]:
        """An episode that cannot be scored gives no samples, which leaves it out of its group."""
        outputs: list[AgentLoopOutput] = []
        # One id keeps an episode on one model server, which has the start of its prompts in the cache.
        request_id = uuid4().hex
        async with episode_at(self.url) as ask:
            result = await ask("reset", {"task": row["extra_info"]["task"], "prompt": True})
            while not result["done"]:
                outputs.append(await self._sample(result["observation"], sampling_params, request_id))
                reply = self.tokenizer.decode(outputs[-1].response_ids, skip_special_tokens=True)
                result = await ask("step", {"action": reply})
        reward, score = result["reward"], result["observation"]["score"]
        if reward is None or score is None:
            return []
        outputs[-1].reward_score = float(reward)
        outputs[-1].extra_fields["reward_extra_info"] = {"acc": float(reward), "progress": float(score["progress"])}
        return outputs

    async def _sample(self, shown: Shown, sampling_params: dict[str, Any], request_id: str) -> AgentLoopOutput:
        images = [picture(png) for png in shown["images"] or []] or None
        if images and self.processor is None:
            raise DioramaError("The dialect shows screenshots, which the model cannot see. Serve another --dialect.")
        prompt_ids = await self.ct_build_initial_tokens(shown["prompt"], images=images)
        # verl cuts the start off a longer one, and the system prompt with it.
        if len(prompt_ids) >= self.rollout_config.prompt_length:
            raise DioramaError(f"A prompt has {len(prompt_ids)} tokens or more. Raise data.max_prompt_length.")
        metrics: dict[str, float] = {}
        with simple_timer("generate_sequences", metrics):
            sampled = await self.server_manager.generate(
                request_id=request_id,
                prompt_ids=prompt_ids,
                sampling_params=dict(sampling_params),
                image_data=images,
                mm_processor_kwargs=dict(self.mm_processor_kwargs),
            )
        # The sampled ids are kept: encoding their text again could give others.
        response_ids = sampled.token_ids[: self.rollout_config.response_length]
        return AgentLoopOutput(
            prompt_ids=prompt_ids,
            response_ids=response_ids,
            response_mask=[1] * len(response_ids),
            response_logprobs=sampled.log_probs[: len(response_ids)] if sampled.log_probs else None,
            routed_experts=sampled.routed_experts,
            multi_modal_data={"images": images} if images else {},
            num_turns=2,
            metrics=metrics,
            extra_fields={**sampled.extra_fields, "turn_scores": [], "tool_rewards": []},
        )
