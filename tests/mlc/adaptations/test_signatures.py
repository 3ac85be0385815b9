import numpy as np
import tvm
from tvm import relax, te, tirx
from tvm.relax.frontend import nn

from dlight_ext.mlc.adaptations.signatures import (
    compute_scalar_arguments,
    match_call,
    scratch_to_outputs,
)

X = np.arange(4, dtype=np.float32)


def run(func, *arguments):
    arguments = [tvm.runtime.tensor(a) if isinstance(a, np.ndarray) else a for a in arguments]
    tvm.compile(func.with_attr("global_symbol", "main"), "llvm")["main"](*arguments)
    return [argument.numpy() for argument in arguments if isinstance(argument, tvm.runtime.Tensor)]


def test_a_trailing_scalar_moves_before_the_output_and_takes_the_callers_type():
    x, step = te.placeholder((4,), "float32"), tirx.Var("step", "int32")
    y = te.compute((4,), lambda i: x[i] + step.astype("float32"))
    arguments = [nn.Tensor.placeholder((4,), "float32"), tirx.Var("n", "int64")]

    func = match_call(te.create_prim_func([x, y, step]), arguments)
    assert func.params[1].ty.dtype == "int64"
    np.testing.assert_array_equal(run(func, X, 3, X * np.nan)[1], X + 3)
    assert match_call(func, arguments).same_as(func)


def test_scratch_becomes_a_further_output():
    x = te.placeholder((4,), "float32")
    halfway = te.compute((2,), lambda i: x[i] + x[i + 2])
    func = te.create_prim_func([x, te.compute((4,), lambda i: halfway[i % 2] * 2)])

    lifted, (added,) = scratch_to_outputs(func)
    assert ([int(size) for size in added.shape], added.dtype) == ([2], "float32")
    _, y, scratch = run(lifted, X, X * np.nan, X[:2] * np.nan)
    assert (y.tolist(), scratch.tolist()) == ([4, 8, 4, 8], [2, 4])
    assert scratch_to_outputs(lifted) == (lifted, [])


def test_a_kernels_scalar_argument_may_be_an_expression():
    compute_scalar_arguments()
    size, step = tirx.Var("size", "int64"), tirx.Var("step", "int64")
    x = te.placeholder((size,), "float32")
    add = te.create_prim_func([x, step, te.compute((size,), lambda i: x[i] + step)])
    n = tirx.Var("n", "int64")
    given = relax.Var("x", relax.TensorType([n], "float32"))
    builder = relax.BlockBuilder()
    with builder.function("main", [given]):
        kernel = builder.add_func(add, "add")
        builder.emit_func_output(relax.call_tir(kernel, [given, n // 2 + 1], given.ty))

    steps = ("RemovePurityChecking", "CallTIRRewrite", "LowerAllocTensor", "LowerRuntimeBuiltin")
    steps += ("VMShapeLower", "AttachGlobalSymbol")
    pipeline = tvm.transform.Sequential([getattr(relax.transform, name)() for name in steps])
    vm = relax.VirtualMachine(
        tvm.compile(builder.get(), "llvm", relax_pipeline=pipeline), tvm.cpu()
    )
    np.testing.assert_array_equal(vm["main"](tvm.runtime.tensor(X)).numpy(), X + 3)
