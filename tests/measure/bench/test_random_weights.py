"""The weights that an exported model gets, repeated here by NumPy."""

import math

import numpy as np
import pytest

from dlight_ext.measure.bench.random_weights import write_random_weights
from dlight_ext.measure.kit.comparison import MAX_LOGIT_DIFFERENCE
from dlight_ext.measure.models import StoredWeight
from dlight_ext.mlc.parameters import stored_weights
from dlight_ext.workloads.formats import QUANTIZATIONS, get_quantization
from dlight_ext.workloads.llama.config import LlamaConfig
from dlight_ext.workloads.llama.weights import Weight, list_weights
from tests.harness import relative_error
from tests.workloads.tiny_models import CONFIG, reference_logits


def made(folder, weights):
    """Each weight's values, in float64."""
    stored = [StoredWeight(it.stored(), it.format, it.columns) for it in weights]
    entries = write_random_weights(folder, stored)

    def repeated(entry):
        sample, start = (folder / entry["sample"]).read_bytes(), entry["start"]
        elements = np.frombuffer(sample[start:] + sample[:start], entry["dtype"])
        return np.resize(elements, entry["shape"])

    for weight in weights:
        arrays = [repeated(entries[tensor.name]) for tensor in weight.stored()]
        yield weight.format.reference(arrays, weight.columns) if weight.columns else arrays[0]


@pytest.mark.parametrize("name", [it for it in QUANTIZATIONS if "f32" not in it])
def test_every_format_gets_a_matrix_that_keeps_its_input_s_size(tmp_path, name):
    rows, columns = 520, 704  # More than a sample, with padding in most formats.
    weight = Weight("w", {"w": rows}, columns, get_quantization(name))
    (matrix,) = made(tmp_path, [weight])
    assert 0.95 < matrix.std() * math.sqrt(columns) < 1.05
    # An offset in every weight would multiply a constant input by the root of K in each layer.
    assert abs(matrix.sum(axis=1).mean()) < 0.5
    assert len(np.unique(matrix, axis=0)) == rows


def test_32_layers_stay_small_and_tell_rounding_from_a_wrong_kernel(tmp_path):
    config = CONFIG | {"num_hidden_layers": 32, "tie_word_embeddings": False}
    weights = list_weights(LlamaConfig.parse(config), get_quantization("q4f16_1"))
    tensors = {}
    for weight, values in zip(weights, made(tmp_path, weights), strict=True):
        ends = np.cumsum([*weight.sources.values()])
        tensors |= zip(weight.sources, np.split(values, ends[:-1]), strict=True)

    def logits(part="", change=lambda it: it):
        changed = {name: change(it) if part in name else it for name, it in tensors.items()}
        return reference_logits(config, changed, list(range(48)))[-1]

    expected, rng = logits(), np.random.default_rng(0)
    assert 0.5 < expected.std() < 2
    rounded = logits("proj", lambda it: it * rng.normal(1, 0.005, it.shape))
    assert relative_error(rounded, expected) < MAX_LOGIT_DIFFERENCE / 4
    for part in ("q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "down_proj"):
        wrong = logits(part, lambda it: it * (np.arange(it.shape[1]) < it.shape[1] * 7 // 8))
        assert relative_error(wrong, expected) > MAX_LOGIT_DIFFERENCE, part


@pytest.mark.parametrize(
    ("quantization", "shapes", "columns"),
    [
        ("q4f16_1", {"q_weight": ["vocab_size", 64], "q_scale": ["vocab_size", 16]}, 512),
        ("q4f16_2", {"q_weight": [6, 24, 64], "q_scale": [6, 24, 16]}, 512),
        ("q3f16_0", {"q_weight": [52, 24], "q_scale": [13, 24]}, 520),
        ("q4f16_autoawq", {"qweight": [512, 3], "qzeros": [4, 3], "scales": [4, 24]}, 512),
        ("q4f16_1", {"weight": [24, 512]}, 512),
        ("q0f16", {"weight": [512]}, None),
    ],
)
def test_mlc_llm_s_parameters_are_grouped_by_matrix(quantization, shapes, columns):
    listed = [{"name": f"a.{n}", "shape": shape, "dtype": "float16"} for n, shape in shapes.items()]
    (weight,) = stored_weights(listed, quantization, vocab=24)
    assert weight.columns == columns
    assert [it.name for it in weight.tensors] == [it["name"] for it in listed]
