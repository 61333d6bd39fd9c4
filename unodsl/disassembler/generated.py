"""Generated Python and C with readable labels. The result is only printed, never run."""

import re

from unodsl.backends.c import source as c_source
from unodsl.backends.c.layout import Layout as CLayout
from unodsl.backends.python import layout as python_layout
from unodsl.backends.python import source as python_source
from unodsl.diagnostics import UnoError
from unodsl.disassembler.labels import Section, label, local_names
from unodsl.program.model import Program
from unodsl.program.plan import Plan

_NUMBERED = re.compile(r"\b(p|take|f|v)(\d+)\b")
_FIXED_SLOTS = {
    getattr(python_layout, name): name
    for name in ("HOST", "LOG", "STEPS", "DEPTH", "SEAT_COUNT", "SEATS", "BESIDE")
}


class _Slot(int):
    """A slot that the generator can compute with as ever, but which prints as a label."""

    text: str

    def __str__(self) -> str:
        return self.text


def _slot(program: Program, variable: int, number: int) -> _Slot:
    slot = _Slot(number)
    slot.text = label(program.variables[variable].name.upper(), number)
    return slot


class _LabelledLayout(python_layout.Layout):
    def slot(self, variable: int) -> int:
        return _slot(self.program, variable, super().slot(variable))


def python_sections(plan: Plan) -> list[Section]:
    source, _ = python_source.generate(plan, _LabelledLayout(plan.program, plan.constants))
    source = re.sub(r"^ +", lambda indent: indent[0] * 4, source, flags=re.MULTILINE)
    for number, name in _FIXED_SLOTS.items():
        source = re.sub(rf"\bs\[{number}\]", f"s[{label(name, number)}]", source)
    return _sections(plan.program, re.split(r"\n(?=def )", source))


def c_sections(plan: Plan) -> list[Section]:
    """The rules alone: `runtime.h` is only named, and the bots are left out."""
    program, layout = plan.program, CLayout(plan)
    if program.foreigns:
        raise UnoError(f"these rules have no C: `{program.foreigns[0].name}` is a plugin's Python")
    for numbers in (layout.slots, layout.zones):
        numbers.update({index: _slot(program, index, at) for index, at in numbers.items()})
    source = c_source.generate(plan, layout).replace(c_source.RUNTIME, '#include "runtime.h"')
    return _sections(program, re.split(r"\n(?=\w.*\{$)", source, flags=re.MULTILINE))


def _sections(program: Program, definitions: list[str]) -> list[Section]:
    locals_ = local_names(program)

    def name_of(found: re.Match[str]) -> str:
        sort, number = found[1], int(found[2])
        if sort == "v":
            return locals_.get(number, "")
        return (program.functions if sort == "f" else program.procedures)[number].name

    sections = []
    for text in definitions:
        head = _NUMBERED.search(text.partition("(")[0])
        labelled = _NUMBERED.sub(lambda found: label(name_of(found), found[0]), text)
        sections.append(Section(name_of(head) if head else "", labelled))
    return sections
