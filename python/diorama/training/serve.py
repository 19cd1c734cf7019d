"""Answers one request a line from standard input: a reply to a prompt, or the loss of a given reply."""

import json
import sys
from collections.abc import Callable
from functools import cached_property
from typing import Any

import llguidance.hf
import llguidance.numpy
import torch

from .host import Refusal, tell
from .student import Inputs, Student, half_precision, summed_loss

Constraint = Callable[[Any, Any], Any]


class Server:
    def __init__(self, name: str) -> None:
        self.student = Student(name)
        self.model = self.student.load(half_precision()).to("cuda" if torch.cuda.is_available() else "cpu").eval()
        self.stops = [self.student.reply_tokens("")[0], self.student.tokenizer.eos_token_id]

    def placed(self, inputs: Inputs) -> Inputs:
        length = inputs["input_ids"].shape[1]
        if length > self.student.context:
            raise Refusal(
                f'A text of {length} tokens is too long for "{self.student.name}", which takes {self.student.context}.',
                "Use a model with a longer context, or a shorter dialect such as compact.",
            )
        return {key: value.to(self.model.device) for key, value in inputs.items()}

    def loss(self, row: dict[str, Any]) -> dict[str, Any]:
        total, tokens = summed_loss(self.model, self.placed(self.student.labelled_inputs(row)))
        return {"loss": total.item() / tokens, "tokens": tokens}

    @cached_property
    def vocabulary(self) -> Any:
        size = self.model.config.get_text_config().vocab_size
        return llguidance.hf.from_tokenizer(self.student.tokenizer, n_vocab=size, eos_token=self.stops[0])

    def within_schema(self, schema: dict[str, Any], start: int) -> Constraint:
        # Left free to, a small model writes white space until it runs out of tokens.
        grammar = llguidance.LLMatcher.grammar_from_json_schema(schema, overrides={"whitespace_pattern": " ?"})
        matcher = llguidance.LLMatcher(self.vocabulary, grammar)
        if matcher.is_error():
            raise Refusal(f"A local model cannot keep to a schema: {matcher.get_error()}", "Serve it with vLLM.")
        mask = llguidance.numpy.allocate_token_bitmask(1, self.vocabulary.vocab_size)

        def constrain(tokens: Any, scores: Any) -> Any:
            if tokens.shape[1] > start:
                matcher.consume_token(int(tokens[0, -1]))
            llguidance.numpy.fill_next_token_bitmask(matcher, mask)
            allowed = scores.float().cpu()
            llguidance.numpy.apply_token_bitmask_inplace(allowed.numpy(), mask)
            return allowed.to(scores.device)

        return constrain

    def choose(self, inputs: Inputs, choices: list[str], temperature: float) -> str:
        """Decodes as usual among the tokens that continue a choice. Tokens that all share are read in one pass."""
        left = [(self.student.reply_tokens(choice), choice) for choice in dict.fromkeys(choices)]
        output, read = None, 0
        for position in range(max(len(tokens) for tokens, _ in left)):
            left = [each for each in left if len(each[0]) > position]
            options = sorted({tokens[position] for tokens, _ in left})
            if len(options) > 1:
                if output is None:
                    output = self.model(**inputs, use_cache=True, logits_to_keep=1)
                if position > read:
                    unread = torch.tensor([left[0][0][read:position]], device=self.model.device)
                    output = self.model(input_ids=unread, past_key_values=output.past_key_values, logits_to_keep=1)
                    read = position
                logits = output.logits[0, -1, options].float()
                best = torch.multinomial((logits / temperature).softmax(0), 1) if temperature else logits.argmax()
                left = [each for each in left if each[0][position] == options[int(best)]]
            if len(left) == 1:
                break
        return left[0][1]

    def reply(self, request: dict[str, Any]) -> dict[str, Any]:
        inputs = self.placed(self.student.prompt_inputs(request["prompt"], request["images"]))
        start, temperature = inputs["input_ids"].shape[1], request["temperature"]
        torch.manual_seed(request["seed"])
        if request.get("choices"):
            text = self.choose(inputs, request["choices"], temperature)
            return {"text": text, "isWhole": True, "read": start, "written": len(self.student.reply_tokens(text))}
        sampling = {"temperature": temperature, "top_k": 0, "top_p": 1.0} if temperature else {}
        written = self.model.generate(
            **inputs,
            **sampling,
            do_sample=bool(temperature),
            repetition_penalty=1.0,
            use_cache=True,
            max_new_tokens=max(1, min(request["maxTokens"], self.student.context - start)),
            eos_token_id=self.stops,
            pad_token_id=self.stops[0],
            logits_processor=[self.within_schema(request["schema"], start)] if request.get("schema") else [],
        )[0, start:].tolist()
        is_whole = written[-1] in self.stops
        # Special tokens stay, since some dialects write places with them.
        text = self.student.tokenizer.decode(written[:-1] if is_whole else written)
        return {"text": text, "isWhole": is_whole, "read": start, "written": len(written)}


def main(settings: dict[str, Any]) -> None:
    server = Server(settings["model"])
    for line in sys.stdin:
        request = json.loads(line)
        try:
            with torch.inference_mode():
                tell(result=server.loss(request) if "reply" in request else server.reply(request))
        except Refusal as refusal:
            tell(refusal=refusal.fields)
