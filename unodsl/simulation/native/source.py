"""The one C file of a simulation: the rules, the bots, and the loop that plays a batch."""

from pathlib import Path

from unodsl.backends.c import source as rules
from unodsl.backends.c.layout import Layout
from unodsl.bots import policy
from unodsl.bots.batch import GROUPS
from unodsl.bots.thinking import clues_of
from unodsl.program.plan import Plan
from unodsl.simulation.native.translate import translate


def generate(plan: Plan) -> str:
    layout = Layout(plan)
    headers = (Path(__file__).with_name(name) for name in ("thinking.h", "batch.h"))
    parts = [
        rules.generate(plan, layout),
        *_accessors(plan, layout),
        *translate(policy),
        *(header.read_text(encoding="utf-8") for header in headers),
    ]
    return "\n".join(parts)


def _accessors(plan: Plan, layout: Layout) -> list[str]:
    """The macros by which the bots and the totals read the game."""
    kernel, read, tally = plan.program.kernel, layout.read, plan.tally
    assert tally is not None
    clues = clues_of(plan.program)
    named = {
        "TURN": kernel.turn,
        "CLOCKWISE": kernel.clockwise,
        "COLOR_IN_FORCE": kernel.color,
        "DEBT_SEAT": kernel.debt_seat,
        "DEBT_AMOUNT": kernel.debt_amount,
        "OUT": kernel.out,
        "WON": kernel.won,
        "ROUND": kernel.round,
        "ROUND_WINNER": kernel.round_winner,
        "PLAYS": tally.plays,
        "LARGEST_HAND": tally.largest_hand,
        "LARGEST_DEBT": tally.largest_debt,
    }
    return [
        f"#define GROUPS {GROUPS}",
        f"#define DISCARD_IS_SEEN {int(clues.discard)}",
        *(f"#define {name}(g) ({read(variable)})" for name, variable in named.items()),
        f"#define PHASE(g) ({read(clues.phase, absent=0)})",
        f"#define DREW_ON(g, seat) ({read(clues.drew_on, 'seat')})",
    ]
