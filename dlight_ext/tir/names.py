"""TVM's modules and classes that move between releases, under names that stay."""

from typing import TypeAlias

from dlight_ext.environment.versions import require_supported_tvm

require_supported_tvm()

from tvm import IRModule, ir, relax, s_tir, sym, tirx
from tvm import __version__ as tvm_version
from tvm.s_tir import dlight
from tvm.script.ir_builder import IRBuilder
from tvm.target import Target
from tvm.tirx.script import builder
from tvm.topi.gpu.sort import sort_ir

Expr: TypeAlias = ir.Expr
Var: TypeAlias = ir.Var
Buffer: TypeAlias = ir.Var
Load: TypeAlias = ir.TensorLoad
Store: TypeAlias = tirx.BufferStore
Block: TypeAlias = s_tir.SBlock
Realize: TypeAlias = s_tir.SBlockRealize
Schedule: TypeAlias = s_tir.Schedule
