"""Seeded choices that remember what they chose, so that a failure describes itself."""

import random

from tvm import te, tirx

from dlight_ext import tir


class Dice:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.chosen = {}
        self.parameters = []
        self.index_type = self.pick("index type", {"int64": 3, "int32": 1})

    def pick(self, name, options):
        """One of a sequence, or of a dict's keys with its values as weights."""
        weights = list(options.values()) if isinstance(options, dict) else None
        (choice,) = self.random.choices(list(options), weights)
        self.chosen.setdefault(name, []).append(getattr(choice, "__name__", choice))
        return choice

    def one_in(self, name, count):
        happens = self.random.randrange(count) == 0
        if happens:
            self.chosen.setdefault(name, []).append(True)
        return happens

    def size(self, value):
        """A name becomes a symbolic size."""
        if isinstance(value, str):
            return tirx.Var(value, self.index_type)
        return tirx.const(value, self.index_type) if isinstance(value, int) else value

    def input(self, name, shape, dtype):
        tensor = te.placeholder([self.size(size) for size in shape], dtype, name)
        self.parameters.append(tensor)
        return tensor

    def compute(self, name, shape, value):
        return te.compute([self.size(size) for size in shape], value, name=name)

    def prim_func(self, outputs):
        """A size that no shape gives away becomes a parameter."""
        sizes = [size for tensor in (*self.parameters, *outputs) for size in tensor.shape]
        hidden = [it for it in dict.fromkeys(tir.find(sizes, tir.Var)) if it not in set(sizes)]
        return te.create_prim_func([*self.parameters, *hidden, *outputs])

    def __str__(self):
        return "; ".join(f"{name}: {' '.join(map(str, it))}" for name, it in self.chosen.items())
