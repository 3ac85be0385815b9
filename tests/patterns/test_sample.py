"""A description of weights is accepted only if it has the values of their expression."""

from dataclasses import replace

import pytest
from tvm import te, tirx

from dlight_ext.patterns import Refusal, codes, dequantization, match_linear, sources
from dlight_ext.patterns.sample import Sample
from tests.harness import linear


def table_times_a_byte():
    words, scales = te.placeholder((8, 12), "uint32"), te.placeholder((8, 6), "uint8")
    table, x = te.placeholder((16,), "float16"), te.placeholder((3, 96), "float16")
    k = te.reduce_axis((0, 96))

    def total(m, n):
        code = words[n, k // 8] >> (k % 8 * 4).astype("uint32") & tirx.const(15, "uint32")
        weight = table[code.astype("int32")] * scales[n, k // 16].astype("float16")
        return te.sum(x[m, k] * weight, k)

    return te.create_prim_func([words, table, scales, x, te.compute((3, 8), total)])


@pytest.mark.parametrize("believes_any_group", [False, True])
def test_a_scale_of_one_byte_is_not_taken_for_the_code(monkeypatch, believes_any_group):
    if believes_any_group:
        for module in (dequantization, codes):
            monkeypatch.setattr(module, "group_size", lambda *_: 16)
    found = match_linear(table_times_a_byte())
    assert found.format == "4-bit table NK, groups of 16, float16"
    assert codes.match_codes(found) is None


def test_a_misread_index_is_refused(monkeypatch):
    step = sources.step_of
    monkeypatch.setattr(sources, "step_of", lambda *it: 64 if step(*it) == 32 else step(*it))
    with pytest.raises(Refusal, match="not where their indices"):
        match_linear(linear("q4f16_1", 8, 256).prim_func())


def with_field(format, **changes):
    return replace(format, fields=(replace(format.fields[0], **changes), *format.fields[1:]))


@pytest.mark.parametrize(
    ("name", "misread"),
    [
        ("q4f16_1", lambda it: replace(it, group_size=64)),
        ("q4f16_1", lambda it: replace(it, zero=it.zero + 1)),
        ("q4f16_1", lambda it: with_field(it, bits=3)),
        ("q4f16_autoawq", lambda it: with_field(it, axis="k")),
        ("q5f16_planar", lambda it: with_field(it, shifts=it.fields[0].shifts[::-1])),
        ("q8f16_gguf", lambda it: replace(it, encoding="unsigned")),
        ("q4f16_gguf_k", lambda it: replace(it, offset=None)),
        ("q4f16_gptq_actorder", lambda it: replace(it, group_size=128)),
        ("q4f16_nf4", lambda it: replace(it, table=replace(it.table, entries=[it.zero] * 16))),
        ("q4f16_nvfp4", lambda it: replace(it, group_size=None)),
    ],
)
def test_one_wrong_part_of_a_format_is_noticed(name, misread):
    found = match_linear(linear(name, 16, 512).prim_func())
    sample = Sample(found.weights.value, found.n, found.k)
    assert sample.agrees_with_format(found.weights.format)
    assert not sample.agrees_with_format(misread(found.weights.format))
