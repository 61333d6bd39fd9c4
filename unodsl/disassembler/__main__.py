"""`python -m unodsl.disassembler`."""

from enum import StrEnum
from typing import Annotated, cast

import typer

from unodsl.cli import run
from unodsl.cli.options import PluginFlag, RuleFlags, SetFlag, WithFlag, WithoutFlag
from unodsl.diagnostics import UnoError, inert, suggest
from unodsl.disassembler.generated import c_sections, python_sections
from unodsl.disassembler.labels import Section
from unodsl.disassembler.pseudocode import linked_sections, plan_sections
from unodsl.engine.game import Rules
from unodsl.names import identifier
from unodsl.program.plan import Mode

Stage = StrEnum("Stage", ["code", "plan", "python", "c"])
Build = StrEnum("Build", ["narrated", "traced", "tallied"])

app = typer.Typer(add_completion=False, rich_markup_mode=None)


@app.command()
def command(
    rules: Annotated[str, typer.Argument(help="A ruleset's name or a file.")] = "classic",
    show: Annotated[Stage, typer.Option(help="The stage to print.")] = Stage.plan,
    build: Annotated[
        Build, typer.Option(help="Which plan, or which Python. The C is always tallied.")
    ] = Build.narrated,
    only: Annotated[
        str | None, typer.Option(metavar="NAME", help="Just this verb, action, gate or function.")
    ] = None,
    use: WithFlag = None,
    drop: WithoutFlag = None,
    assignments: SetFlag = None,
    plugins: PluginFlag = None,
) -> None:
    """Print the linked code of some rules, their plan, or the Python or C made from it."""
    sections = _sections(RuleFlags(use, drop, assignments, plugins).load(rules), show, build)
    if only is not None:
        known = {section.name for section in sections} - {""}
        sections = [section for section in sections if section.name == identifier(only)]
        if not sections:
            hint = suggest(only, known) or "`--show code` has everything"
            raise UnoError(f"there is no `{only}` here, or it has been inlined; {hint}")
    print(inert("\n\n".join(section.text for section in sections)))


def _sections(rules: Rules, stage: Stage, build: Build) -> list[Section]:
    match stage:
        case Stage.code:
            return linked_sections(rules.program)
        case Stage.c:
            return c_sections(rules.compiled.machine("tallied").plan)
    plan = rules.compiled.machine(cast(Mode, build.value)).plan
    return plan_sections(plan) if stage == Stage.plan else python_sections(plan)


if __name__ == "__main__":
    run(lambda: app, "python -m unodsl.disassembler")
