"""Tiny random checkpoints, and a float64 forward pass that shares no code with the package."""

import json

import ml_dtypes
import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

CONFIG = {
    "model_type": "llama",
    "num_hidden_layers": 2,
    "hidden_size": 128,
    "intermediate_size": 256,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "vocab_size": 100,
    "max_position_embeddings": 256,
    "rms_norm_eps": 1e-5,
    "rope_theta": 500.0,
    "tie_word_embeddings": True,
}
# The window is so short that kept, blended and scaled frequencies all turn within a short prompt.
LLAMA3_ROPE = {
    "rope_type": "llama3",
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 32,
}
WORDS = ["<unk>", "<s>", "</s>", "user", "bot", "hello", "world"]
TEMPLATE = (
    "{{ bos_token }} {% for m in messages %}{{ m.role }} {{ m.content }} {% endfor %}"
    "{% if add_generation_prompt %}bot{% endif %}"
)


def write_json(path, document):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document))


def write_model(folder, shards=1, dtype=ml_dtypes.bfloat16, seed=0, **settings):
    """Write a Hugging Face folder, and return its config and tensors."""
    config = {**CONFIG, **settings}
    write_json(folder / "config.json", config)
    write_tokenizer(folder, config["vocab_size"])
    tensors = {name: array.astype(dtype) for name, array in _random_tensors(config, seed)}
    if shards == 1:
        save_file(tensors, folder / "model.safetensors")
        return config, tensors
    # Dealt in turn, so that tensors that get fused come from different shards.
    homes = {name: f"model-{index % shards}.safetensors" for index, name in enumerate(tensors)}
    for shard in set(homes.values()):
        save_file({name: tensors[name] for name in tensors if homes[name] == shard}, folder / shard)
    write_json(folder / "model.safetensors.index.json", {"metadata": {}, "weight_map": homes})
    return config, tensors


def write_model_with_experts(folder, model_type, experts=6):
    """A Mixtral or a Qwen3-MoE of one layer, whose router's choices are seldom close."""
    settings = {"num_experts_per_tok": 2, "num_local_experts": experts, "num_experts": experts}
    settings |= {"moe_intermediate_size": 256, "decoder_sparse_step": 1, "norm_topk_prob": True}
    settings |= {"head_dim": 32, "hidden_act": "silu", "attention_bias": False}
    settings |= {"model_type": model_type, "num_hidden_layers": 1, "tie_word_embeddings": False}
    config, tensors = write_model(folder, dtype=np.float16, **settings)
    rng, layer = np.random.default_rng(1), "model.layers.0"
    is_mixtral = model_type == "mixtral"
    block = f"{layer}.{'block_sparse_moe' if is_mixtral else 'mlp'}"
    for name, short in {"gate_proj": "w1", "up_proj": "w3", "down_proj": "w2"}.items():
        dense = tensors.pop(f"{layer}.mlp.{name}.weight")
        for expert in range(experts):
            own = f"{block}.experts.{expert}.{short if is_mixtral else name}.weight"
            tensors[own] = rng.permutation(dense)
    tensors[f"{block}.gate.weight"] = rng.normal(0, 0.3, (experts, config["hidden_size"]))
    for name in () if is_mixtral else "qk":
        tensors[f"{layer}.self_attn.{name}_norm.weight"] = np.ones(config["head_dim"])
    tensors = {name: array.astype(np.float16) for name, array in tensors.items()}
    save_file(tensors, folder / "model.safetensors")


def write_tokenizer(folder, vocab=CONFIG["vocab_size"], **settings):
    words = [*WORDS, *(f"w{index}" for index in range(len(WORDS), vocab))]
    tokenizer = Tokenizer(models.WordLevel({w: i for i, w in enumerate(words)}, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.add_special_tokens(["<s>", "</s>"])
    tokenizer.save(str(folder / "tokenizer.json"))
    defaults = {"bos_token": "<s>", "eos_token": "</s>", "chat_template": TEMPLATE}
    write_json(folder / "tokenizer_config.json", {**defaults, **settings})


def _head_dim(config):
    return config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"]


def _random_tensors(config, seed):
    rng = np.random.default_rng(seed)
    hidden, inner, vocab = (config[f"{n}_size"] for n in ("hidden", "intermediate", "vocab"))
    q, kv = (config[f"num_{n}_heads"] * _head_dim(config) for n in ("attention", "key_value"))
    matrices = {
        "self_attn.q_proj": (q, hidden),
        "self_attn.k_proj": (kv, hidden),
        "self_attn.v_proj": (kv, hidden),
        "self_attn.o_proj": (hidden, q),
        "mlp.gate_proj": (inner, hidden),
        "mlp.up_proj": (inner, hidden),
        "mlp.down_proj": (hidden, inner),
    }
    yield "model.embed_tokens.weight", rng.normal(0, hidden**-0.5, (vocab, hidden))
    for index in range(config["num_hidden_layers"]):
        layer = f"model.layers.{index}"
        for name, shape in matrices.items():
            yield f"{layer}.{name}.weight", rng.normal(0, shape[1] ** -0.5, shape)
            if config["model_type"] == "qwen2" and name[-6:] in ("q_proj", "k_proj", "v_proj"):
                yield f"{layer}.{name}.bias", rng.normal(0, 0.5, shape[0])
        for name in ("input_layernorm", "post_attention_layernorm"):
            yield f"{layer}.{name}.weight", rng.normal(1, 0.2, hidden)
    yield "model.norm.weight", rng.normal(1, 0.2, hidden)
    if not config["tie_word_embeddings"]:
        yield "lm_head.weight", rng.normal(0, hidden**-0.5, (vocab, hidden))


def reference_logits(config, tensors, tokens, quantized=lambda x, name: x):
    """Logits at every position, by the definitions in the Llama and Qwen3 papers.

    `quantized` gives what a linear makes of its input.
    """
    w = {name: array.astype(np.float64) for name, array in tensors.items()}
    length, size = len(tokens), _head_dim(config)
    angles = np.outer(np.arange(length), _frequencies(config, size))[:, None, :]

    def norm(x, name):
        mean_square = np.mean(x * x, axis=-1, keepdims=True)
        return x / np.sqrt(mean_square + config["rms_norm_eps"]) * w[f"{name}.weight"]

    def project(x, name):
        return quantized(x, name) @ w[f"{name}.weight"].T + w.get(f"{name}.bias", 0)

    def mlp(h, name):
        gate, up = project(h, f"{name}.gate_proj"), project(h, f"{name}.up_proj")
        return project(gate / (1 + np.exp(-gate)) * up, f"{name}.down_proj")

    def experts(h, name):
        shares = np.exp(h @ w[f"{name}.gate.weight"].T)
        shares *= shares >= np.sort(shares)[:, [-config["num_experts_per_tok"]]]
        shares /= shares.sum(axis=-1, keepdims=True)
        return sum(it[:, None] * mlp(h, f"{name}.experts.{e}") for e, it in enumerate(shares.T))

    def rotate(x):
        turned = (x[..., : size // 2] + 1j * x[..., size // 2 :]) * np.exp(1j * angles)
        return np.concatenate([turned.real, turned.imag], axis=-1)

    x = w["model.embed_tokens.weight"][tokens]
    for index in range(config["num_hidden_layers"]):
        layer = f"model.layers.{index}"
        h = norm(x, f"{layer}.input_layernorm")
        q, k, v = (
            project(h, f"{layer}.self_attn.{n}_proj").reshape(length, -1, size) for n in "qkv"
        )
        if f"{layer}.self_attn.q_norm.weight" in w:
            q, k = norm(q, f"{layer}.self_attn.q_norm"), norm(k, f"{layer}.self_attn.k_norm")
        k, v = (np.repeat(t, q.shape[1] // t.shape[1], axis=1) for t in (k, v))
        scores = np.einsum("ihd,jhd->hij", rotate(q), rotate(k)) / np.sqrt(size)
        shares = np.tril(np.exp(scores))
        mixed = np.einsum("hij,jhd->ihd", shares / shares.sum(axis=-1, keepdims=True), v)
        x = x + project(mixed.reshape(length, -1), f"{layer}.self_attn.o_proj")
        h = norm(x, f"{layer}.post_attention_layernorm")
        x = x + (experts if f"{layer}.mlp.gate.weight" in w else mlp)(h, f"{layer}.mlp")
    head = "model.embed_tokens" if config["tie_word_embeddings"] else "lm_head"
    return project(norm(x, "model.norm"), head)


def _frequencies(config, size):
    frequencies = config["rope_theta"] ** -(np.arange(0, size, 2) / size)
    if not (rope := config.get("rope_scaling")):
        return frequencies
    turns = rope["original_max_position_embeddings"] * frequencies / (2 * np.pi)
    kept = np.interp(turns, [rope["low_freq_factor"], rope["high_freq_factor"]], [0, 1])
    return frequencies * (kept + (1 - kept) / rope["factor"])
