"""A stateless Relax function, or one PrimFunc, as a straight line of calls to PrimFuncs."""

from dataclasses import dataclass, field
from typing import Any

from tvm import IRModule, ir, relax

from dlight_ext import tir
from dlight_ext.errors import InputError
from dlight_ext.patterns import Refusal
from dlight_ext.patterns.stages import read_blocks
from dlight_ext.tir import tirx


@dataclass(frozen=True, eq=False)
class Tensor:
    """A value in the graph. `index` is its place in `Graph.tensors`."""

    index: int
    name: str
    shape: tuple[tir.Expr, ...]
    dtype: str


@dataclass(frozen=True, eq=False)
class Step:
    """A call. It has an argument for each parameter, a Tensor or a scalar's expression."""

    function: str
    arguments: tuple[Any, ...]


@dataclass
class Graph:
    """`inputs` and `result` nest tuples as the function does. A scalar input is its variable."""

    name: str
    functions: dict[str, tirx.PrimFunc] = field(default_factory=dict)
    tensors: list[Tensor] = field(default_factory=list)
    constants: dict[int, Any] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    inputs: tuple[Any, ...] = ()
    result: Any = ()

    def add_tensor(self, name: str, shape: Any, dtype: Any) -> Tensor:
        self.tensors.append(Tensor(len(self.tensors), str(name), tuple(shape), str(dtype)))
        return self.tensors[-1]


def entry_of(source: Any) -> tuple[IRModule, str]:
    """A module, and the name of the function in it to run."""
    if isinstance(source, tirx.PrimFunc | relax.Function):
        name = str(source.attrs.get("global_symbol", "main"))
        return IRModule({name: source}), name
    if not isinstance(source, IRModule):
        raise InputError(
            f"expected a PrimFunc, a Relax function or an IRModule, not {type(source).__name__}"
        )
    functions = {name.name_hint: func for name, func in source.functions_items()}
    names = [n for n, func in functions.items() if isinstance(func, relax.Function)] or [*functions]
    if "main" not in names and len(names) != 1:
        raise InputError(f"the module needs one function or a main, and has: {', '.join(names)}")
    return source, "main" if "main" in names else names[0]


def fused(mod: IRModule) -> IRModule:
    """Operators as PrimFuncs, with elementwise ones joined to the matmul before them."""
    if not any(isinstance(func, relax.Function) for func in mod.functions.values()):
        return mod
    passes = [
        relax.transform.DecomposeOpsForInference(),
        relax.transform.LegalizeOps(),
        relax.transform.ConvertToDataflow(),
        relax.transform.CanonicalizeBindings(),
        relax.transform.AnnotateTIROpPattern(),
        relax.transform.FuseOps(),
        relax.transform.FuseTIR(),
    ]
    for step in passes:
        mod = step(mod)
    return mod


def read_graph(mod: IRModule, name: str) -> Graph:
    """Raises a Refusal that names the construct, if the function is more than such a line."""
    graph = Graph(name)
    if isinstance(mod[name], tirx.PrimFunc):
        _read_prim_func(graph, mod[name])
    else:
        mod = fused(mod)
        _RelaxReader(graph, mod).read(mod[name])
    return graph


def _read_prim_func(graph: Graph, func: tirx.PrimFunc) -> None:
    written = {stage.buffer for stage in read_blocks(func)}
    arguments = {
        p: graph.add_tensor(p.name, p.shape, p.dtype) if tirx.is_buffer_var(p) else p
        for p in func.params
    }
    outputs = tuple(argument for param, argument in arguments.items() if param in written)
    graph.functions[graph.name] = func
    graph.steps.append(Step(graph.name, tuple(arguments.values())))
    graph.inputs = tuple(argument for param, argument in arguments.items() if param not in written)
    graph.result = outputs[0] if len(outputs) == 1 else outputs


class _RelaxReader:
    def __init__(self, graph: Graph, mod: IRModule) -> None:
        self._graph, self._mod = graph, mod
        self._values: dict[ir.Var, Any] = {}

    def read(self, func: relax.Function) -> None:
        self._values = {param: self._declare(param.name, param.ty) for param in func.params}
        self._graph.inputs = tuple(self._values.values())
        for block in func.body.blocks:
            for binding in block.bindings:
                if isinstance(binding, relax.MatchCast):
                    raise Refusal(f"{binding.var.name} is a match_cast")
                self._values[binding.var] = self._value(binding.value, binding.var.name)
        self._graph.result = self._value(func.body.body, "the result")

    def _declare(self, name: str, ty: ir.Type) -> Any:
        if isinstance(ty, ir.TupleType):
            return tuple(self._declare(f"{name}[{i}]", part) for i, part in enumerate(ty.fields))
        if not (isinstance(ty, relax.TensorType) and isinstance(ty.shape, relax.ShapeExpr)):
            raise Refusal(f"{name} is {ty}, not a tensor with a declared shape")
        return self._graph.add_tensor(name, ty.shape.values, ty.dtype)

    def _value(self, expr: ir.Expr, name: str) -> Any:
        if expr in self._values:
            return self._values[expr]
        if isinstance(expr, ir.Tuple):
            return tuple(self._value(part, name) for part in expr.fields)
        if isinstance(expr, ir.TupleGetItem):
            return self._value(expr.tuple_value, name)[expr.index]
        if isinstance(expr, ir.GenericConst):
            constant = self._declare("a constant", expr.ty)
            self._graph.constants[constant.index] = expr.value.numpy()
            return constant
        if not isinstance(expr, ir.Call):
            raise Refusal(f"{name} is a Relax {type(expr).__name__}")
        if expr.op != ir.Op.get("relax.call_tir"):
            raise Refusal(f"it calls {_callee(expr)}")
        return self._call(expr, name)

    def _call(self, call: ir.Call, name: str) -> Any:
        function = call.args[0].name_hint
        self._graph.functions[function] = self._mod[function]
        inputs = [
            part if isinstance(part.ty, ir.PrimType) else self._value(part, name)
            for part in call.args[1].fields
        ]
        result = self._declare(name, call.ty)
        outputs = result if isinstance(result, tuple) else (result,)
        self._graph.steps.append(Step(function, (*inputs, *outputs)))
        return result


def _callee(call: ir.Call) -> str:
    for part in (call.op, *call.args[:1]):
        if isinstance(part, relax.ExternFunc):
            return f"the external function {part.global_symbol}"
    return str(call.op.name_hint if isinstance(call.op, ir.GlobalVar) else call.op.name)
