"""The loops of a control-flow graph, whatever order its nodes were laid out in."""

from collections import defaultdict
from collections.abc import Sequence


def find_loops(successors: Sequence[Sequence[int]]) -> list[set[int]]:
    """The nodes of each loop that node 0 leads to, those of its inner loops too; smallest first."""
    predecessors: dict[int, list[int]] = defaultdict(list)
    latches: dict[int, list[int]] = defaultdict(list)
    path = {0: iter(successors[0])}  # depth first, without recursion
    seen = {0}
    while path:
        node = next(reversed(path))
        following = next(path[node], None)
        if following is None:
            del path[node]
            continue
        predecessors[following].append(node)
        if following in path:
            latches[following].append(node)
        elif following not in seen:
            seen.add(following)
            path[following] = iter(successors[following])

    loops = []
    for header, pending in latches.items():
        loop = {header}
        while pending:
            if (node := pending.pop()) not in loop:
                loop.add(node)
                pending += predecessors[node]
        loops.append(loop)
    return sorted(loops, key=len)
