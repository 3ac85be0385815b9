"""`dlight-ext explain`: how much of a model the rules take, and why they leave the rest."""

import argparse
import textwrap
from dataclasses import asdict
from typing import Any

from dlight_ext.cli.output import printable, show, stdout_to_stderr
from dlight_ext.cli.subject import Kernels, model_name, open_subject
from dlight_ext.environment.limits import USUAL_PROMPT_TOKENS
from dlight_ext.errors import InputError
from dlight_ext.measure import sides
from dlight_ext.measure.bench.shapes import shapes_work
from dlight_ext.measure.progress import announce
from dlight_ext.pipeline.decisions import Decision, percent
from dlight_ext.pipeline.explain import explain
from dlight_ext.pipeline.shares import Work, count_decoding, count_work
from dlight_ext.targets import parse_target
from dlight_ext.workloads.formats import get_quantization

_WIDTH = 100
_SHARES = ("share_of_macs", "share_of_weights")
_HEADER = "  macs  weights  function"
_DECODE_HEADER = " calls  weights  function"
_INDENT = " " * _HEADER.index("function")
# A smaller share of the work is not worth a reader's time.
_LEAST_SHARE = 0.01


def run(args: argparse.Namespace) -> int:
    target = parse_target(args.target)
    if args.shapes and args.prompt_tokens is not None:
        raise InputError("--prompt-tokens applies to a model, not to --shape")
    with stdout_to_stderr():
        subject, tokens, decoding = open_subject(args, target), None, None
        if isinstance(subject, Kernels):
            work = shapes_work(
                args.kernel, get_quantization(args.quantization), args.shapes, target
            )
        else:
            announce("Building the model's functions")
            tokens = args.prompt_tokens or USUAL_PROMPT_TOKENS
            work = count_work(subject.module, tokens, subject.vocab)
            decoding = count_decoding(subject.module, tokens, subject.vocab)
            announce("Offering them to the rules")
        with sides.building(sides.OURS):
            decisions = explain(subject.functions, target)
    quantization = subject.quantization
    return report(args, str(target), quantization, decisions, "stock", work, tokens, decoding)


def report(
    args: argparse.Namespace,
    target: str,
    quantization: str,
    decisions: list[Decision],
    other: str,
    work: Work | None = None,
    tokens: int | None = None,
    decoding: Work | None = None,
) -> int:
    """`other` is what compiles the functions that no rule takes."""
    work = work or Work()
    functions = [asdict(it) | work.shares([it.function]) for it in decisions]
    functions.sort(key=lambda it: (it["shape"] is None, it["function"]))
    functions.sort(key=lambda it: (it["rule"] is None, *(-(it[key] or 0) for key in _SHARES)))
    document = {
        "model": model_name(args),
        "target": target,
        "quantization": quantization,
        "prompt_tokens": tokens,
        "functions_taken": sum(decision.rule is not None for decision in decisions),
        "functions_borrowing": sum(bool(it.rule) and not work.is_ours(it) for it in decisions),
        **work.taken(decisions),
        "decode": _decoding(decoding, decisions) if decoding and decoding.calls else None,
        "functions": functions,
    }
    return show(args, document, _text(document, other))


def _decoding(work: Work, decisions: list[Decision]) -> dict[str, Any]:
    functions: list[dict[str, Any]] = [
        {"function": name, "calls": calls, **work.shares([name])}
        for name, calls in work.calls.items()
    ]
    functions.sort(key=lambda it: (-(it["share_of_weights"] or 0), -it["calls"]))
    return {**work.taken(decisions), "functions": functions}


def _text(document: dict[str, Any], other: str) -> str:
    functions = {it["function"]: it for it in document["functions"]}
    decoded = document["decode"]["functions"] if document["decode"] else []
    shown = [it for it in functions.values() if _is_listed(it, document)]
    sections = []
    for title, is_taken in (("Taken", True), (f"Left to {other}", False)):
        lines = [
            line
            for it in shown
            if bool(it["rule"]) == is_taken
            for line in _lines(it, _share(it["share_of_macs"]), it["share_of_weights"])
        ]
        if lines:
            sections.append("\n".join([f"{title}, largest first:", _HEADER, *lines]))
    if decoded:
        lines = [line for it in decoded for line in _decode_lines(functions, it, other)]
        sections.append("\n".join(["Decoding one token, largest first:", _DECODE_HEADER, *lines]))
    named = {it["function"] for it in (*shown, *decoded)}
    if rest := [it for name, it in functions.items() if name not in named]:
        taken = sum(bool(it["rule"]) for it in rest)
        sections.append(
            f"--json lists {len(rest)} more functions, which do little or none of that work: "
            f"{taken} taken, and {len(rest) - taken} left to {other}."
        )
    return "\n\n".join([*sections, textwrap.fill(_total(document, other), _WIDTH)])


def _is_listed(function: dict[str, Any], document: dict[str, Any]) -> bool:
    """In a prefill, what is taken or large. Of the rest, what a rule knew and did not take."""
    if document["model"] is None:
        return True
    if function["rule"]:
        return document["prompt_tokens"] is None or any(function[key] for key in _SHARES)
    return function["shape"] is not None or _is_large(function)


def _is_large(shares: dict[str, Any]) -> bool:
    return any((shares[key] or 0) >= _LEAST_SHARE for key in _SHARES)


def _total(document: dict[str, Any], other: str) -> str:
    total = (
        f"The rules take {document['functions_taken']} of {len(document['functions'])} functions"
    )
    names = ("multiply-adds", "weights")
    shares = [
        f"{percent(document[key])} of the {name}"
        for key, name in zip(_SHARES, names, strict=True)
        if document[key] is not None
    ]
    total += f": {' and '.join(shares)}" if shares else ""
    total += f", in a prefill of {tokens} tokens" if (tokens := document["prompt_tokens"]) else ""
    if borrowing := document["functions_borrowing"]:
        total += f". The shares leave out {borrowing} of them, where {other}'s kernels do the work"
    if document["decode"] and (share := document["decode"]["share_of_weights"]) is not None:
        total += f". In decoding they read {percent(share)} of the weights"
    return f"{total}."


def _decode_lines(functions: dict[str, Any], use: dict[str, Any], other: str) -> list[str]:
    function = functions[use["function"]]
    if not (function["rule"] or function["shape"] or _is_large(use)):
        function = function | {"function": f"{use['function']} ({other})", "reason": None}
    return _lines(function, str(use["calls"]), use["share_of_weights"])


def _share(share: float | None) -> str:
    return percent(share) if share else "-"


def _lines(function: dict[str, Any], first_column: str, weights: float | None) -> list[str]:
    about = "; ".join(filter(None, (function["shape"], function["format"])))
    outcome = ": ".join(filter(None, (function["rule"], function["reason"])))
    starts = f"{first_column:>6}  {_share(weights):>7}  ", _INDENT + "  ", _INDENT + "  "
    return [
        line
        for start, text in zip(starts, (function["function"], about, outcome), strict=True)
        for line in textwrap.wrap(
            printable(text), _WIDTH, initial_indent=start, subsequent_indent=starts[-1]
        )
    ]
