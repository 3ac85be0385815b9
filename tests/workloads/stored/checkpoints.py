"""Tiny quantized checkpoints, packed as their tools pack them, and the weights that they mean."""

import gguf
import ml_dtypes
import numpy as np
from safetensors.numpy import save_file

from dlight_ext.workloads.formats.stored import format_of
from tests.workloads.tiny_models import write_json, write_model

Type = gguf.GGMLQuantizationType
FLOAT8 = ml_dtypes.float8_e4m3fn


def words(codes, bits, places=None):
    """int32 along the last axis, with the first code in the low bits."""
    fields = codes.astype(np.int64).reshape(len(codes), -1, 32 // bits)
    shifts = bits * np.array(places or range(32 // bits))
    return (fields << shifts).sum(axis=2).astype(np.uint32).view(np.int32)


def _integers(rng, shape, bits, group, symmetric=False):
    """Codes, zero points and scales at random, and the matrix that they mean."""
    size = shape[0], group.max() + 1
    codes, zero = rng.integers(0, 2**bits, shape), rng.integers(0, 2**bits, size)
    zero = np.full(size, 2 ** (bits - 1)) if symmetric else zero
    scale = (rng.uniform(1, 3, size) * shape[1] ** -0.5 / 2**bits).astype(np.float16)
    return codes, zero, scale, (codes - zero[:, group]) * scale[:, group].astype(float)


def gptq(bits=4, size=48, version=1, act_order=False, symmetric=False):
    def pack(rng, shape):
        group = np.arange(shape[1], dtype=np.int32) // size
        if act_order:  # Projections that share an input share its order.
            group = np.random.default_rng(shape[1]).permutation(group)
        codes, zero, scale, matrix = _integers(rng, shape, bits, group, symmetric)
        zeros = words(zero.T, bits) - words(np.ones_like(zero.T), bits) * (version == 1)
        parts = {"qweight": words(codes, bits).T, "qzeros": zeros, "scales": scale.T}
        return parts | {"g_idx": group, "bias": np.zeros(shape[0], np.float16)}, matrix

    layout = "gptq" if version == 1 else "gptq_v2"
    return {"quant_method": "gptq", "group_size": size, "checkpoint_format": layout}, pack


def awq():
    def pack(rng, shape):
        codes, zero, scale, matrix = _integers(rng, shape, 4, np.arange(shape[1]) // 64)
        qweight, qzeros = (words(it.T, 4, [0, 4, 1, 5, 2, 6, 3, 7]) for it in (codes, zero))
        return {"qweight": qweight, "qzeros": qzeros, "scales": scale.T}, matrix

    return {"quant_method": "AWQ", "version": "GEMM", "group_size": 64}, pack


def packed(bits=4, symmetric=True):
    def pack(rng, shape):
        group = np.arange(shape[1]) // 32
        codes, zero, scale, matrix = _integers(rng, shape, bits, group, symmetric)
        parts = {"weight_packed": words(codes, bits), "weight_shape": np.array(shape)}
        zeros = {} if symmetric else {"weight_zero_point": words(zero.T, bits).T}
        return parts | zeros | {"weight_scale": scale}, matrix

    return {"quant_method": "compressed-tensors"}, pack


def int8():
    def pack(rng, shape):
        codes, zero, scale, matrix = _integers(rng, shape, 8, np.zeros(shape[1], int))
        codes, zero = ((it - 128).astype(np.int8) for it in (codes, zero))
        parts = {"weight": codes, "weight_scale": scale, "weight_zero_point": zero}
        return parts | {"input_scale": np.ones(1, np.float16)}, matrix

    return {"quant_method": "compressed-tensors"}, pack


def float8(block=None):
    def pack(rng, shape):
        codes = rng.normal(0, 100, shape).clip(-448, 448).astype(FLOAT8)
        height, width = block or shape
        scale = rng.uniform(5e-4, 1e-3, (-(-shape[0] // height), -(-shape[1] // width)))
        scale = scale.astype(ml_dtypes.bfloat16).astype(np.float32)
        spread = np.kron(scale, np.ones((height, width)))[: shape[0], : shape[1]]
        scales = {"weight_scale_inv": scale} if block else {"weight_scale": scale[0]}
        return {"weight": codes} | scales, codes.astype(float) * spread

    blocks = {"quant_method": "fp8", "weight_block_size": block}
    return blocks if block else {"quant_method": "compressed-tensors"}, pack


def nvfp4():
    def pack(rng, shape):
        codes = rng.integers(0, 16, shape, np.uint8)
        scale = rng.uniform(100, 400, (shape[0], shape[1] // 16)).astype(FLOAT8)
        divisor = np.array([2.0 ** (12 + shape[0] // 128)], np.float32)
        levels = codes.view(ml_dtypes.float4_e2m1fn).astype(float)
        parts = {"weight_packed": codes[:, ::2] | codes[:, 1::2] << 4, "weight_scale": scale}
        matrix = levels * scale.astype(float).repeat(16, axis=1) / divisor
        return parts | {"weight_global_scale": divisor}, matrix

    return {"quant_method": "compressed-tensors"}, pack


def write_quantized(folder, scheme, plain=("k_proj",), others=None, **settings):
    """Its config and weights. Layers in `plain` stay so, and `others` have schemes of their own."""
    section, pack = scheme
    settings = {"num_hidden_layers": 1, **settings}
    config, tensors = write_model(folder, dtype=np.float16, **settings)
    rng, stored = np.random.default_rng(0), {}
    for name, tensor in list(tensors.items()):
        layer = name.removesuffix(".weight")
        kind = layer.rpartition(".")[2]
        if layer.endswith("_proj") and kind not in plain:
            own = others[kind][1] if kind in (others or {}) else pack
            parts, tensors[name] = own(rng, tensor.shape)
            stored |= {f"{layer}.{part}": np.ascontiguousarray(it) for part, it in parts.items()}
        else:
            stored[name] = tensor
    save_file(stored, folder / "model.safetensors")
    write_json(folder / "config.json", config | {"quantization_config": section})
    return config, tensors


def random_blocks(rng, kind, shape):
    """The package cannot make K-quants, but any bytes are one. Only their steps are chosen."""
    weights, size = gguf.GGML_QUANT_SIZES[kind]
    blocks = rng.integers(0, 256, (shape[0] * shape[1] // weights, size), np.uint8)
    steps = {Type.Q4_K: (2e-4, 15e-4), Type.Q5_K: (1e-4, 15e-4), Type.Q6_K: (4e-5,)}[kind]
    halves = (rng.uniform(0.8, 1.2, (len(blocks), 1)) * steps).astype(np.float16).view(np.uint8)
    blocks[:, slice(-2, None) if kind == Type.Q6_K else slice(4)] = halves
    return blocks.reshape(shape[0], -1)


def write_gguf(path, kinds, edit=lambda writer: None, **settings):
    """`kinds` gives a matrix's type by the last word of its name. The others are float16."""
    settings = {"num_hidden_layers": 1, "hidden_size": 256, **settings}
    config, tensors = write_model(path.parent / "unquantized", dtype=np.float16, **settings)
    architecture, heads = config["model_type"], config["num_attention_heads"]
    rng, size = np.random.default_rng(0), config["hidden_size"] // heads
    for name in "qk" if architecture == "qwen3" else ():
        gain = rng.normal(1, 0.2, size).astype(np.float16)
        tensors[f"model.layers.0.self_attn.{name}_norm.weight"] = gain
    writer = gguf.GGUFWriter(path, architecture)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH[architecture.upper()], 8)
    for name, tensor in tensors.items():
        layer = name.split(".")[-2]
        kind = kinds.get(layer, Type.F16) if tensor.ndim == 2 else Type.F32
        if kind in (Type.Q4_K, Type.Q5_K, Type.Q6_K):
            data = random_blocks(rng, kind, tensor.shape)
        else:
            data = gguf.quantize(tensor.astype(np.float32), kind)
        tensors[name] = gguf.dequantize(data, kind)
        if architecture == "llama" and layer in ("q_proj", "k_proj"):
            row = np.arange(len(data))  # Each pair that RoPE turns is adjacent there.
            data = data[row // size * size + row % size // 2 + row % 2 * size // 2]
        writer.add_tensor(names.get_name(name, (".weight", ".bias")), data, raw_dtype=kind)
    edit(writer)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return config, tensors


def matrices_of(checkpoint):
    """What each of its tensors means to our kernels."""
    return {
        name: format_of(it.encoding).reference(checkpoint.stacked([name]), it.shape[-1])
        for name, it in checkpoint.tensors.items()
    }
