"""The smallest models of Qwen's architectures, with random weights, so that no check downloads anything."""

from pathlib import Path
from typing import Any

import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

SPECIAL_TOKENS = [
    *["<|endoftext|>", "<|im_start|>", "<|im_end|>"],
    *["<|vision_start|>", "<|vision_end|>", "<|image_pad|>", "<|video_pad|>"],
]
CHAT_TEMPLATE = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n"
    "{% if message.content is string %}{{ message.content }}{% else %}{% for part in message.content %}"
    "{% if part.type == 'image' %}<|vision_start|><|image_pad|><|vision_end|>{% else %}{{ part.text }}{% endif %}"
    "{% endfor %}{% endif %}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
WIDTH = 16


def byte_tokenizer() -> Any:
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({token: i for i, token in enumerate(alphabet)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(SPECIAL_TOKENS)
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, eos_token="<|im_end|>", pad_token="<|endoftext|>", chat_template=CHAT_TEMPLATE
    )


def text_settings(tokenizer: Any) -> dict[str, Any]:
    return {
        **{"vocab_size": len(tokenizer), "max_position_embeddings": 131072},
        **{"hidden_size": WIDTH, "intermediate_size": WIDTH, "num_hidden_layers": 1},
        # With the default range, every token is about as likely as any other whatever LoRA does.
        **{"num_attention_heads": 1, "num_key_value_heads": 1, "initializer_range": 0.3},
        **{"bos_token_id": None, "eos_token_id": tokenizer.eos_token_id},
    }


def text_model(tokenizer: Any) -> Any:
    return transformers.Qwen2ForCausalLM(transformers.Qwen2Config(**text_settings(tokenizer)))


def vision_model(tokenizer: Any) -> Any:
    rope = {"rope_type": "default", "rope_theta": 10000.0, "mrope_section": [2, 3, 3]}
    eye = {"depth": 1, "num_heads": 1, "fullatt_block_indexes": []}
    config = transformers.Qwen2_5_VLConfig(
        text_config={**text_settings(tokenizer), "rope_parameters": rope},
        vision_config={**eye, **dict.fromkeys(["hidden_size", "intermediate_size", "out_hidden_size"], WIDTH)},
        image_token_id=tokenizer.convert_tokens_to_ids("<|image_pad|>"),
        video_token_id=tokenizer.convert_tokens_to_ids("<|video_pad|>"),
        vision_start_token_id=tokenizer.convert_tokens_to_ids("<|vision_start|>"),
        vision_end_token_id=tokenizer.convert_tokens_to_ids("<|vision_end|>"),
    )
    return transformers.Qwen2_5_VLForConditionalGeneration(config)


def save_student(folder: Path, *, sees: bool) -> str:
    """For trainers that load a model by its path. Its processor has the default limits, and needs torchvision."""
    tokenizer = byte_tokenizer()
    (vision_model if sees else text_model)(tokenizer).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    if sees:
        eyes = transformers.Qwen2VLImageProcessor(), tokenizer, transformers.Qwen2VLVideoProcessor()
        transformers.Qwen2_5_VLProcessor(*eyes, chat_template=CHAT_TEMPLATE).save_pretrained(folder)
    return str(folder)
