"""One-layer configs of well-known models, as MLC-LLM reads them. The sizes are the real ones."""

from typing import Any


def _one_layer(
    model_type: str,
    hidden: int,
    intermediate: int,
    heads: int,
    kv_heads: int,
    vocabulary: int,
    **more: Any,
) -> dict[str, Any]:
    return {
        "model_type": model_type,
        "num_hidden_layers": 1,
        "hidden_size": hidden,
        "intermediate_size": intermediate,
        "num_attention_heads": heads,
        "num_key_value_heads": kv_heads,
        "vocab_size": vocabulary,
        "rms_norm_eps": 1e-5,
        "context_window_size": 4096,
        "prefill_chunk_size": 1024,
        "max_batch_size": 128,
        **more,
    }


_LLAMA3_ROPE = {
    "rope_type": "llama3",
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 8192,
}
# The factors are data that the kernels load, so their values do not change what is compiled.
_PHI_ROPE = {"type": "longrope", "long_factor": [2.0] * 48, "short_factor": [1.0] * 48}
_DEEPSEEK_ROPE = {
    "type": "yarn",
    "factor": 40,
    "beta_fast": 32,
    "beta_slow": 1,
    "mscale": 0.707,
    "mscale_all_dim": 0.707,
    "original_max_position_embeddings": 4096,
}

# fmt: off
MODEL_CONFIGS = {
    "Llama-2-7B": _one_layer("llama", 4096, 11008, 32, 32, 32000),
    "Llama-3.1-8B": _one_layer(
        "llama", 4096, 14336, 32, 8, 128256, rope_theta=500000.0, rope_scaling=_LLAMA3_ROPE
    ),
    "Gemma-2B": _one_layer(
        "gemma", 2048, 16384, 8, 1, 256000, head_dim=256, hidden_act="gelu", attention_bias=False
    ),
    "Qwen3-1.7B": _one_layer(
        "qwen3", 2048, 6144, 16, 8, 151936, head_dim=128, hidden_act="silu", attention_bias=False,
        rope_theta=1000000, tie_word_embeddings=True,
    ),
    "Phi-3.5-mini": _one_layer(
        "phi3", 3072, 8192, 32, 32, 32064, rope_scaling=_PHI_ROPE,
        max_position_embeddings=131072, original_max_position_embeddings=4096,
    ),
    "Mixtral-8x7B": _one_layer(
        "mixtral", 4096, 14336, 32, 8, 32000, rope_theta=1000000.0, num_local_experts=8,
        num_experts_per_tok=2,
    ),
    "Qwen3-30B-A3B": _one_layer(
        "qwen3_moe", 2048, 6144, 32, 4, 151936, head_dim=128, hidden_act="silu",
        attention_bias=False, rope_theta=1000000, moe_intermediate_size=768, num_experts=128,
        num_experts_per_tok=8, decoder_sparse_step=1, norm_topk_prob=True,
    ),
    "DeepSeek-V2-Lite": _one_layer(
        "deepseek_v2", 2048, 10944, 16, 16, 102400, moe_intermediate_size=1408, n_shared_experts=2,
        n_routed_experts=64, num_experts_per_tok=6, norm_topk_prob=False, first_k_dense_replace=0,
        moe_layer_freq=1, routed_scaling_factor=1.0, scoring_func="softmax", topk_method="greedy",
        n_group=1, topk_group=1, attention_bias=False, kv_lora_rank=512, qk_rope_head_dim=64,
        qk_nope_head_dim=128, v_head_dim=128, rope_theta=10000, rope_scaling=_DEEPSEEK_ROPE,
    ),
}
# fmt: on
