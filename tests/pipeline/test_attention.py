"""Imported attention becomes one kernel that gives the graph's answer, and near misses do not."""

import re
import warnings

import numpy as np
import pytest
from tvm import relax
from tvm.relax import op

import dlight_ext
from dlight_ext import tir
from dlight_ext.devices import guarded_memory, open_device
from dlight_ext.measure.check.verify import Verification, taken_functions
from dlight_ext.pipeline.decisions import recorded_decisions
from dlight_ext.targets import parse_target
from dlight_ext.tir import tirx
from tests.devices.cuda_kernels import TARGET
from tests.harness import assert_close, compile_for
from tests.imported_attention import function_of, graph_of, rewritten
from tests.properties.dice import Dice
from tests.properties.graphs.attention import NEAR_MISSES, Variant, softmax
from tests.properties.graphs.builder import Graph

TOLERANCE = {"float16": 6e-4, "bfloat16": 4e-3, "float32": 1e-6}


def built(mod, target):
    """A function that runs it, what the rules took as attention, and its largest allocation."""
    with parse_target(target) as chip, recorded_decisions() as decisions:
        lowered = relax.get_default_pipeline(chip)(mod)
        device = open_device(chip)
        main = relax.VirtualMachine(device.compile(lowered, chip), device.tvm_device)["main"]

    def run(*arrays):
        with guarded_memory(), device.explained_errors():
            results = main(*map(device.tensor, arrays))
            return (results if hasattr(results, "numpy") else results[-1]).numpy()

    planned = re.findall(r"alloc_storage\(R.shape\(\[(\d+)\]", lowered["main"].script())
    formats = [it.format for it in decisions if it.rule == "FlashAttention"]
    return run, formats, max(map(int, planned), default=0)


@pytest.mark.parametrize("target", ["adreno", TARGET])
@pytest.mark.parametrize(
    ("variant", "dtype", "format"),
    [
        (Variant("torch", "causal"), "float16", "float16 dense causal"),
        (Variant("torch", "padding", empty_rows=True), "float32", "float32 dense, with"),
        (Variant("onnx", "lowest padding", empty_rows=True), "float16", "float16 dense, with"),
        (Variant("torch", "lowest padding", empty_rows=True), "float16", "float16 dense, with"),
        (Variant("onnx", "padding", empty_rows=True), "float16", "float16 dense, with"),
        (Variant("operator", "bias"), "float32", "float32 dense, with"),
    ],
    ids=lambda it: f"{it.spelling} {it.mask}" if isinstance(it, Variant) else "",
)
def test_symbolic_lengths_and_grouped_heads(target, variant, dtype, format):
    run, formats, _ = built(graph_of(variant, dtype).builder.get(), target)
    assert len(formats) == 1 and formats[0].startswith(format)
    for size, data in ((2, np.abs), (9, lambda it: it**3 / 2), (139, lambda it: it)):
        graph = graph_of(variant, dtype, size, data)
        assert_close(run(*graph.arguments), graph.outputs[-1].array, TOLERANCE[dtype])


@pytest.mark.parametrize(("target", "dtype"), [("mali", "float32"), ("cuda:sm_80", "bfloat16")])
def test_a_row_of_minus_infinity_is_nan_as_in_the_graph_and_no_score_is_stored(target, dtype):
    graph = graph_of(Variant("operator", "bias"), dtype, tokens=150, keys=90)
    run, _, largest = built(graph.builder.get(), target)
    *operands, bias = graph.arguments
    bias[0, 1, 5] = -np.inf
    found, expected = run(*operands, bias), graph.outputs[-1].array
    assert np.isnan(found[:, 5, 1]).all() and largest < bias.nbytes
    found[:, 5, 1] = expected[:, 5, 1]
    assert_close(found, expected, TOLERANCE[dtype])


@pytest.mark.parametrize("target", ["adreno", TARGET])
def test_transposed_keys_and_a_causal_mask_that_hides_whole_tiles_of_rows(target):
    with Graph(Dice(0), 1) as graph:
        shapes = [150, 16], [16, 90], [90, 8]
        query, keys, values = (graph.input(graph.normal(it, "float16")) for it in shapes)
        is_seen = graph.constant(np.ones((150, 90), bool)).map(
            lambda it: op.tril(it, -70), lambda it: np.tril(it, -70)
        )
        hidden = graph.constant(np.array(-np.inf, "float16"))
        scores = is_seen.map(op.where, np.where, query @ keys * 0.25, hidden)
        graph.outputs.append(scores.map(op.nn.softmax, lambda it: softmax(it, -1)) @ values)
    run, formats, _ = built(graph.builder.get(), target)
    found = run(*graph.arguments)
    assert formats == ["float16 dense causal, with a mask or a bias"] and np.isnan(found[:70]).all()
    assert_close(found[70:], graph.outputs[0].array[70:], TOLERANCE["float16"])


@pytest.mark.parametrize(
    ("variant", "format"),
    [
        (Variant("onnx"), "float16 dense"),
        (Variant("onnx", "lowest causal"), "float16 dense causal"),
        (Variant("operator", "causal"), "float16 dense causal"),
        (Variant("onnx", "capped"), "float16 dense, with a mask or a bias"),
        (Variant("torch", "where"), "float16 dense, with a mask or a bias"),
    ],
)
def test_it_reads_the_inputs_where_they_lie_and_a_causal_mask_is_never_made(variant, format):
    graph = graph_of(variant, "float16", tokens=20, keys=33)
    mod = rewritten(graph)
    (call,) = (it for it in tir.find(mod["main"], relax.Call) if tir.calls(it, "call_tir"))
    assert set(call.args[1].fields) == set(mod["main"].params)
    assert compile_for(function_of(graph), "adreno").decision.format == format


def attended(graph, tokens, keys, change):
    """`change` gives the scores from the products."""
    shapes = [tokens, 16], [16, keys], [keys, 8]
    query, key, value = (graph.input(graph.normal(it, "float32"), it) for it in shapes)
    graph.outputs.append(change(query @ key).map(op.nn.softmax, lambda it: softmax(it, -1)) @ value)


def only_where(is_seen, scores):
    hidden = scores.graph.constant(np.array(-np.inf, "float32"))
    return is_seen.map(op.where, np.where, scores, hidden)


def test_an_operand_may_be_a_scalar_or_a_size():
    def scores(products):
        def positions(size, shape):
            count = graph.sizes_of([size])[0]
            made = products.map(
                lambda _: op.arange(0, size, 1, "int64"), lambda _: np.arange(count)
            )
            return made.reshape(*shape)

        rows = positions(tokens, [tokens, 1]).map(
            lambda it: op.add(it, keys - tokens), lambda it: it + 30 - len(it)
        )
        is_seen = positions(keys, [1, keys]).map(op.less_equal, np.less_equal, rows)
        quarter = tirx.const(0.25, "float32")
        scaled = products.map(lambda it: op.multiply(quarter, it), lambda it: it / 4)
        return only_where(is_seen, scaled)

    with Graph(Dice(0), 11) as graph:
        tokens, keys = graph.symbol("tokens"), 30
        attended(graph, tokens, keys, scores)
    run, formats, _ = built(graph.builder.get(), "adreno")
    assert len(formats) == 1 and formats[0].startswith("float32 dense causal")
    assert_close(run(*graph.arguments), graph.outputs[0].array, TOLERANCE["float32"])


@pytest.mark.parametrize(("start", "step", "is_causal"), [(5, 1, 1), (-25, 1, 0), (5, 2, 0)])
def test_a_slice_of_the_longest_causal_mask(start, step, is_causal):
    end = start + 12 * step
    with Graph(Dice(0), 1) as graph:
        is_seen = graph.constant(np.tri(40, dtype=bool)).map(
            lambda it: op.strided_slice(it, [0, -1], [start, 0], [end, 30], [step, 1]),
            lambda it: it[start:end:step, :30],
        )
        attended(graph, 12, 30, lambda products: only_where(is_seen, products))
    run, (format,), _ = built(graph.builder.get(), "adreno")
    assert ("causal" in format) == is_causal
    assert_close(run(*graph.arguments), graph.outputs[0].array, TOLERANCE["float32"])


@pytest.mark.parametrize("near_miss", NEAR_MISSES)
def test_a_near_miss_stays_as_it_is(near_miss):
    graph = graph_of(Variant("torch", "bias", near_miss), tokens=12, keys=12)
    assert tir.same(rewritten(graph), graph.builder.get())


@pytest.mark.parametrize(
    "changes",
    [
        {"head": 20},
        {"dtype": "bfloat16"},
        {"tokens": 1},
        {"tokens": 4, "keys": 300},
    ],
)
def test_what_the_rules_would_not_build_stays_as_it_is(changes):
    graph = graph_of(Variant(), **changes)
    assert tir.same(rewritten(graph), graph.builder.get())


def test_the_option_leaves_it():
    graph = graph_of(Variant())
    assert tir.same(rewritten(graph, attention=False), graph.builder.get())


def test_a_changed_function_is_not_taken():
    func = function_of(graph_of(Variant("torch", "bias"), tokens=12, keys=12))
    changes = [
        (tir.ir.Call, lambda it: tirx.exp2(*it.args) if tir.calls(it, "exp") else it),
        (tirx.Max, lambda it: tirx.Min(it.a, it.b)),
        (tirx.Div, lambda it: it.a * it.b),
        (tirx.Sub, lambda it: it.a),
    ]
    for change in changes:
        other = func.with_body(tir.rewrite(func.body, *change))
        assert compile_for(other, "adreno").decision.rule is None


def test_verify_checks_it(no_children):
    target = parse_target("adreno")
    func = function_of(graph_of(Variant("torch", "padding"), "float32", keys=40))
    (function,) = taken_functions([("attention", func)], target)
    Verification([function], target, 1).run(None, 60)
    assert function.checks and not function.failed and not function.not_covered


def encoder(name, torch, transformers):
    """Its tokens are many, so that its scores would be its largest tensor."""
    if name == "vit":
        sizes = {"hidden_size": 32, "intermediate_size": 48, "image_size": 48, "patch_size": 4}
        config = transformers.ViTConfig(
            num_hidden_layers=2, num_attention_heads=2, initializer_range=0.2, **sizes
        )
        return (
            transformers.ViTModel(config, add_pooling_layer=False),
            torch.randn(1, 3, 48, 48),
            145,
        )
    sizes = {"d_model": 32, "encoder_ffn_dim": 48, "num_mel_bins": 8, "max_source_positions": 150}
    config = transformers.WhisperConfig(
        encoder_layers=2,
        encoder_attention_heads=2,
        decoder_attention_heads=2,
        init_std=0.2,
        **sizes,
    )
    return transformers.WhisperModel(config).encoder, torch.randn(1, 8, 300), 150


@pytest.mark.parametrize("road", ["export", "onnx"])
@pytest.mark.parametrize("name", ["vit", "whisper"])
def test_an_encoder_has_no_scores_and_matches_pytorch(name, road, tmp_path):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    import onnx
    from tvm.relax.frontend.onnx import from_onnx
    from tvm.relax.frontend.torch import from_exported_program

    torch.manual_seed(0)
    model, x, tokens = encoder(name, torch, transformers)
    model.register_forward_hook(lambda _, __, result: result[0])
    with torch.no_grad(), warnings.catch_warnings(action="ignore"):
        expected = model.eval()(x).numpy()
        if road == "export":
            mod = from_exported_program(torch.export.export(model, (x,)))
        else:
            torch.onnx.export(model, (x,), tmp_path / "model.onnx", dynamo=False, opset_version=17)
            mod = from_onnx(onnx.load(tmp_path / "model.onnx"))
    for target in ("adreno", TARGET):
        run, formats, largest = built(mod, target)
        assert formats == ["float32 dense"]
        # On CUDA, the linears' scratch is larger.
        assert target != "adreno" or largest < tokens * tokens * 4
        assert_close(run(x.numpy()), expected, 1e-5)
        with parse_target(target):
            left = dlight_ext.FuseAttention()(mod)["main"].script()
        assert f"{tokens}, {tokens})" not in left
