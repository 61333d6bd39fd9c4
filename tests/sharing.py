"""Lets the tests of one process share what the compiler makes of the same text.

Most tests that run a command compile classic afresh, which takes longer than all else they do.
"""

from collections import OrderedDict

from unodsl.compiler import build
from unodsl.engine import machine

KEPT = 64
_made = OrderedDict()


def share_compiling(patch):
    link, plan = build._link, machine.make_plan  # noqa: SLF001

    def shared_link(library, layers, symbols, merged, report, *more):
        def linked():
            return link(library, layers, symbols, merged, report, *more), report.diagnostics

        offers = library.offers
        if len(report) or any(more) or offers.all("verbs") or offers.all("functions"):
            return linked()[0]
        # Flags and a scenario's changes are layers that are no whole file, so their nodes count.
        key = (
            library.links_everything,
            *(layer.source for layer in (layers.chain[0], *layers.variants, *layers.ever_used)),
            *((layer.fields.span, *layer.fields.nodes.items()) for layer in layers.chain[1:]),
        )
        analysis, found = _kept(key, linked)
        report.add(*found)
        return analysis

    def shared_plan(program, mode):
        # The entry holds the program, so that no other can get its id.
        return _kept((id(program), mode), lambda: (program, plan(program, mode)))[1]

    patch.setattr(build, "_link", shared_link)
    patch.setattr(machine, "make_plan", shared_plan)


def _kept(key, make):
    value = _made[key] = _made.pop(key, None) or make()
    if len(_made) > KEPT:
        _made.popitem(last=False)
    return value
