"""The one C file of a simulation: the rules, the bots, and the loop that plays a batch."""

from pathlib import Path

from unodsl.backends.c import source as rules
from unodsl.backends.c.layout import Layout
from unodsl.bots import policy
from unodsl.bots.batch import GROUPS
from unodsl.bots.network import NOISES, UNITS
from unodsl.program.plan import Plan
from unodsl.program.plan.card_tally import card_flags
from unodsl.simulation.native.translate import translate

# The bits of `senses.h` for who sees a zone's cards.
_SEERS = {"owner": 1, "others": 2, "everyone": 3, "top": 4}


def generate(plan: Plan, *, only_random: bool = False) -> str:
    layout = Layout(plan)
    headers = (Path(__file__).with_name(name) for name in ("thinking.h", "batch.h"))
    parts = [
        rules.generate(plan, layout),
        f"#define ONLY_RANDOM {int(only_random)}",
        *_accessors(plan, layout),
        *translate(policy),
        *(header.read_text(encoding="utf-8") for header in headers),
    ]
    return "\n".join(parts)


def _accessors(plan: Plan, layout: Layout) -> list[str]:
    """The macros by which the bots and the totals read the game."""
    kernel, read, tally = plan.program.kernel, layout.read, plan.tally
    assert tally is not None
    named = {
        "TURN": kernel.turn,
        "WON": kernel.won,
        "ROUND": kernel.round,
        "ROUND_WINNER": kernel.round_winner,
        "PLAYS": tally.plays,
        "LARGEST_HAND": tally.largest_hand,
        "LARGEST_DEBT": tally.largest_debt,
    }
    places = (_place(layout, index) for index in range(len(plan.program.variables)))
    listed = ", ".join(f"{{{form}, {place}}}" for form, place in places)
    # Slot 0 always holds 0, as does a flag that nothing sets.
    flags = [layout.slots.get(flag, 0) for flag in card_flags(plan.program).values()]
    return [
        f"#define CARD_FLAGS {len(flags)}",
        f"static const V CARD_SLOTS[] = {{{', '.join(map(str, [*flags, 0]))}}};",
        f"#define GROUPS {GROUPS}",
        f"#define UNITS {UNITS}",
        f"#define NOISES {NOISES}",
        *(f"#define {name}(g) ({read(variable)})" for name, variable in named.items()),
        *[f"#define SEATING_ORDER(g) ({read(kernel.order)})"]
        * (kernel.order not in plan.constants),
        f"#define REVEALED(g, card) ({read(kernel.seen, 'card')})",
        f"static const struct {{ V form, place; }} VARIABLES[] = {{{listed}}};",
    ]


def _place(layout: Layout, index: int) -> tuple[int, int]:
    """Where `senses.h` finds a variable and in what form; or a zone, and who sees it."""
    variable = layout.program.variables[index]
    if variable.is_zone:
        has_owner = variable.per == "seat" or variable.seen_by not in ("owner", "others")
        seen_by = (
            variable.seen_by if has_owner else {"others": "everyone"}.get(variable.seen_by, "")
        )
        return _SEERS.get(seen_by, 0), layout.zones[index]
    if index in layout.constants:
        return 0, variable.start
    return 1 + variable.is_seat_flag, layout.slots[index]
