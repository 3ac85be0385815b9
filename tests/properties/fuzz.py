"""The long run: `python -m tests.properties.fuzz FAMILY FIRST COUNT`, or `make fuzz`.

It prints a line for each seed and goes on after a failure, even one that kills the process.
"""

import argparse
import collections
import os
import sys
import tempfile

import tests.conftest  # noqa: F401  Sets the environment, for the child too.
from dlight_ext.child import Child
from dlight_ext.errors import DlightExtError
from tests.properties.cases import FAMILIES, check, generate

_SECONDS_PER_SEED = 300
# Libraries are never unloaded, so a process grows with each.
_SEEDS_PER_PROCESS = 200


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("first", type=int)
    parser.add_argument("count", type=int)
    args = parser.parse_args()
    outcomes = collections.Counter()
    with tempfile.TemporaryDirectory() as cache, Child() as child:
        os.environ["DLIGHT_EXT_CACHE"] = cache  # Nothing is ever evicted from the user's.
        for seed in range(args.first, args.first + args.count):
            try:
                outcome = child.call(check, args.family, seed, timeout=_SECONDS_PER_SEED)
                outcome, details = outcome or "declined", ""
            except DlightExtError as error:
                outcome, details = "FAILED", f": {error} [{generate(args.family, seed).dice}]"
            outcomes[outcome] += 1
            print(f"{args.family} {seed} {outcome}{details}", flush=True)
            if outcomes.total() % _SEEDS_PER_PROCESS == 0:
                child.stop()
    print(f"{args.family}:", ", ".join(f"{count} {it}" for it, count in outcomes.most_common()))
    return int(bool(outcomes["FAILED"]))


if __name__ == "__main__":
    sys.exit(main())
