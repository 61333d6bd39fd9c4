"""Refuses recursion among verbs, and finds where rules can lead back to themselves."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from unodsl import limits
from unodsl.diagnostics import Report
from unodsl.program.code import Function, Procedure
from unodsl.program.model import Site
from unodsl.program.walk import functions_called, post_order, procedures_run, subexpressions


def checked_procedures(
    procedures: Sequence[Procedure],
    functions: Sequence[Function],
    own_calls: Mapping[int, list[int]],
    sites: Sequence[Site],
    report: Report,
) -> tuple[Procedure, ...]:
    """`own_calls` holds what each verb runs by its own `do`, without its rules."""
    direct = [own_calls.get(index, []) for index in range(len(procedures))]
    for circle in _circles(direct):
        names = ", ".join(f"`{procedures[index].name}`" for index in circle)
        spans = sorted(
            (sites[procedures[i].site].span for i in circle), key=lambda s: s.source.bundled
        )
        message = f"a verb cannot use itself, even by way of others: {names}"
        others = [(span, "it goes on here") for span in spans[1:]]
        report.error("cycle", message, spans[0], "use `repeat` or `while`", *others)
    runs = [procedures_run(procedure.body) for procedure in procedures]
    calls = [functions_called(subexpressions(function.value)) for function in functions]
    _check_height(runs, 2 * limits.NESTING, lambda i: sites[procedures[i].site], report)
    _check_height(calls, limits.NESTING, lambda i: sites[functions[i].site], report)
    recursive = {index for circle in _circles(runs) for index in circle}
    return tuple(replace(p, recursive=i in recursive) for i, p in enumerate(procedures))


def _circles(edges: Sequence[Sequence[int]]) -> Iterable[list[int]]:
    """The strongly connected parts that hold a cycle, by Kosaraju's two passes."""
    backwards: list[list[int]] = [[] for _ in edges]
    for node, successors in enumerate(edges):
        for successor in successors:
            backwards[successor].append(node)
    placed: set[int] = set()
    for node in reversed(post_order(range(len(edges)), edges.__getitem__)):
        if node not in placed:
            part = post_order([node], lambda n: [m for m in backwards[n] if m not in placed])
            placed.update(part)
            if len(part) > 1 or node in edges[node]:
                yield sorted(part)


def _check_height(
    edges: Sequence[Sequence[int]], most: int, site: Callable[[int], Site], report: Report
) -> None:
    heights: dict[int, int] = {}
    for node in post_order(range(len(edges)), edges.__getitem__):
        heights[node] = 1 + max((heights.get(other, 0) for other in edges[node]), default=0)
        if heights[node] > most:
            message = f"calls are nested over the limit of {limits.NESTING} deep"
            report.error("limit", message, site(node).span)
            return
