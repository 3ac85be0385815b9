"""Compile a Relax model for Adreno. Installing dlight_ext is all it takes to use the rules."""

import tvm
from tvm.relax.frontend import nn

import dlight_ext


class Mlp(nn.Module):
    def __init__(self):
        self.up = nn.Linear(256, 1024, dtype="float16")
        self.down = nn.Linear(1024, 256, dtype="float16")

    def forward(self, x):
        return self.down(nn.silu(self.up(x)))


mod, _ = Mlp().export_tvm({"forward": {"x": nn.spec.Tensor([1, "tokens", 256], "float16")}})
target = tvm.target.Target({"kind": "opencl", "device": "adreno", "host": "llvm"})

for decision in dlight_ext.explain(mod, target):
    print(f"{decision.function}: {decision.rule or 'stock'} ({decision.reason})")

with_rules = tvm.compile(mod, target)
with dlight_ext.configure(enabled=False):
    stock = tvm.compile(mod, target)
