"""The long run: `python -m tests.properties.fuzz [--graphs] TARGET FIRST COUNT`, or `make fuzz`.

It prints a line for each seed and goes on after a failure, even one that kills the process.
"""

import argparse
import collections
import os
import sys
import tempfile

import tests.conftest  # noqa: F401  Sets the environment, for the child too.
from dlight_ext.errors import DlightExtError
from dlight_ext.support.child import Child
from tests.properties import cases as functions
from tests.properties.graphs import cases as graphs

_SECONDS_PER_SEED = 300
# Libraries are never unloaded, so a process grows with each.
_SEEDS_PER_PROCESS = 200


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--graphs", action="store_true", help="whole graphs instead of functions")
    parser.add_argument("target")
    parser.add_argument("first", type=int)
    parser.add_argument("count", type=int)
    args = parser.parse_args()
    cases, targets = (graphs, graphs.TARGETS) if args.graphs else (functions, functions.FAMILIES)
    if args.target not in targets:
        parser.error(f"the target is one of {', '.join(targets)}")
    outcomes = collections.Counter()
    with tempfile.TemporaryDirectory() as cache, Child() as child:
        os.environ["DLIGHT_EXT_CACHE"] = cache  # Nothing is ever evicted from the user's.
        for seed in range(args.first, args.first + args.count):
            try:
                outcome = child.call(cases.check, args.target, seed, timeout=_SECONDS_PER_SEED)
                outcome, details = outcome or "declined", ""
            except DlightExtError as error:
                outcome, details = "FAILED", f": {error} [{cases.generate(args.target, seed).dice}]"
            outcomes[outcome] += 1
            print(f"{args.target} {seed} {outcome}{details}", flush=True)
            if outcomes.total() % _SEEDS_PER_PROCESS == 0:
                child.stop()
    print(f"{args.target}:", ", ".join(f"{count} {it}" for it, count in outcomes.most_common()))
    return int(bool(outcomes["FAILED"]))


if __name__ == "__main__":
    sys.exit(main())
