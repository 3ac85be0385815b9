"""A small model for each architecture that MLC-LLM lists."""

# ruff: noqa: C408
import json

WIDTH, INNER, HEADS, HEAD, WORDS, EPSILON = 128, 256, 2, 64, 512, 1e-5

# An architecture ignores the settings that it does not know.
# fmt: off
_COMMON = dict(
    hidden_size=WIDTH, intermediate_size=INNER, num_attention_heads=HEADS, head_dim=HEAD,
    num_key_value_heads=HEADS, num_hidden_layers=1, vocab_size=WORDS, hidden_act="silu",
    rms_norm_eps=EPSILON, layer_norm_eps=EPSILON, layer_norm_epsilon=EPSILON, rope_theta=10000,
    max_position_embeddings=256, context_window_size=256, prefill_chunk_size=64, max_batch_size=4,
    attention_bias=False, bias=False, use_cache=True, tie_word_embeddings=False,
    pad_token_id=0, bos_token_id=1, eos_token_id=2,
)
_GELU = dict(hidden_act="gelu")
_GEMMA3 = dict(sliding_window=128)
_GPT = dict(n_embd=WIDTH, n_inner=INNER, n_head=HEADS, n_layer=1, n_positions=256)
_EXPERTS = dict(num_local_experts=4, num_experts=4, num_experts_per_tok=2)
_QWEN_EXPERTS = _EXPERTS | dict(
    moe_intermediate_size=WIDTH, shared_expert_intermediate_size=INNER, decoder_sparse_step=1,
    norm_topk_prob=True,
)
_DEEPSEEK = dict(
    moe_intermediate_size=WIDTH, n_shared_experts=1, n_routed_experts=8, num_experts_per_tok=2,
    norm_topk_prob=True, first_k_dense_replace=0, moe_layer_freq=1,
)
_LATENT = _DEEPSEEK | dict(
    routed_scaling_factor=1.0, n_group=2, topk_group=1, kv_lora_rank=512, qk_rope_head_dim=64,
    qk_nope_head_dim=128, v_head_dim=128,
    rope_scaling=dict(
        type="yarn", factor=40, beta_fast=32, beta_slow=1, mscale=1.0, mscale_all_dim=1.0,
        original_max_position_embeddings=64,
    ),
)
_LONGROPE = dict(
    original_max_position_embeddings=64,
    rope_scaling=dict(type="longrope", long_factor=[2.0] * 32, short_factor=[1.0] * 32),
)
# These two have two kinds of layer, so they get one of each.
_LLAMA4 = dict(
    num_hidden_layers=2, no_rope_layer_interval=2, interleave_moe_layer_step=2, use_qk_norm=True,
    rope_scaling=dict(
        rope_type="llama3", factor=16.0, low_freq_factor=1.0, high_freq_factor=1.0,
        original_max_position_embeddings=64,
    ),
)
_QWEN35 = dict(
    num_hidden_layers=2, full_attention_interval=2, linear_num_key_heads=1,
    linear_num_value_heads=2, linear_key_head_dim=32, linear_value_head_dim=32,
)
_CLIP = _COMMON | dict(num_hidden_layers=2, image_size=56, patch_size=14, projection_dim=WIDTH)

ARCHITECTURES = {
    "baichuan": dict(initializer_range=0.02),
    "bert": _GELU,
    "bert-bge": _GELU,
    "chatglm": dict(
        num_layers=1, kv_channels=HEAD, ffn_hidden_size=INNER, layernorm_epsilon=EPSILON,
        post_layer_norm=True, rmsnorm=True, add_bias_linear=False, add_qkv_bias=True,
        apply_query_key_layer_scaling=True, multi_query_attention=True, multi_query_group_num=1,
    ),
    "cohere": {},
    "deepseek": _DEEPSEEK,
    "deepseek_v2": _LATENT | dict(scoring_func="softmax", topk_method="greedy"),
    "deepseek_v3": _LATENT | dict(scoring_func="sigmoid", topk_method="noaux_tc", q_lora_rank=64),
    "eagle": {},
    "gemma": _GELU,
    "gemma2": _GELU | dict(
        attn_logit_softcapping=50.0, final_logit_softcapping=30.0, query_pre_attn_scalar=HEAD,
        sliding_window=128,
    ),
    "gemma3": dict(text_config=_COMMON | _GEMMA3),
    "gemma3_text": _GEMMA3,
    "gpt2": _GPT,
    "gpt_bigcode": _GPT,
    "gpt_neox": dict(use_parallel_residual=True, rotary_pct=0.25),
    "gptj": _GPT | dict(
        rotary_dim=32, activation_function="gelu_new", rope_scaling=dict(rope_type="gptj")
    ),
    "internlm": {},
    "internlm2": {},
    "llama": {},
    "llama4": dict(text_config=_COMMON | _EXPERTS | _LLAMA4),
    "llava": dict(image_token_index=3, text_config=_COMMON, vision_config=_CLIP),
    "medusa": dict(medusa_num_heads=2, medusa_num_layers=1),
    "minicpm": dict(scale_emb=12, scale_depth=1.4, dim_model_base=64),
    "ministral3": {},
    "mistral": {},
    "mixtral": _EXPERTS,
    "nemotron": {},
    "olmo": {},
    "olmo2": {},
    "orion": {},
    "phi": {},
    "phi-msft": _GPT,
    "phi3": _LONGROPE,
    # MLC-LLM fixes the size of its vision tower: 24 layers, 1024 wide.
    "phi3_v": _LONGROPE | dict(img_processor=dict(image_dim_out=1024)),
    "qwen": dict(scale_attn_weights=True, kv_channels=HEAD, rotary_emb_base=10000),
    "qwen2": {},
    "qwen2_moe": _QWEN_EXPERTS,
    "qwen3": {},
    "qwen3-embedding": {},
    "qwen3_5": _QWEN35,
    "qwen3_5_text": _QWEN35,
    "qwen3_moe": _QWEN_EXPERTS,
    "rwkv5": dict(model_version="5_2", head_size=HEAD),
    "rwkv6": dict(head_size=HEAD),
    "stablelm": dict(partial_rotary_factor=0.25),
    "starcoder2": dict(hidden_act="gelu_pytorch_tanh", norm_epsilon=EPSILON, use_bias=True),
}
# fmt: on


def write_model(folder, name, quantization="q4f16_1"):
    """What `gen_config` would leave in `folder` for `compile`."""
    if name == "medusa":  # MLC-LLM does not quantize it.
        quantization = "q0f16"
    config = _COMMON | ARCHITECTURES[name] | {"model_type": name}
    settings = {"model_type": name, "quantization": quantization, "model_config": config}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "mlc-chat-config.json").write_text(json.dumps(settings))
    return folder
