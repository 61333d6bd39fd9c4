"""What a rule can be about, each as the beginning of a sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from unodsl.authoring.catalog import Catalog
from unodsl.compiler.kernel import ANSWER, END_ROUND, FOLLOW_UP, MATCH, OUT_OF_TURN, PLAY, WIN
from unodsl.compiler.symbols import Routine


class Moment(NamedTuple):
    """`words` may have a place for the `{card}`, and for what it goes `{on}`."""

    role: str
    step: str
    words: str
    group: str = "usual"


# A base may lack any of these steps.
_USUAL = (
    Moment("after", PLAY, "When {card} is played {on}"),
    Moment("forbid", PLAY, "Nobody may play {card} {on}"),
    Moment("allow", MATCH, "You may play {card} {on}"),
    Moment("allow", ANSWER, "You may answer a draw card with {card}"),
    Moment("allow", OUT_OF_TURN, "Out of turn, you may play {card} {on}"),
    Moment("allow", FOLLOW_UP, "As a second card, you may play {card} {on}"),
    Moment("adjust", "owe", "When {card} makes somebody draw"),
    Moment("after", "draw", "When a player draws"),
    Moment("forbid", "draw", "Nobody may draw"),
    Moment("after", "begin_turn", "When a turn begins"),
    Moment("before", "end_turn", "When a turn ends"),
    Moment("after", "deal", "When the cards have been dealt"),
    Moment("after", END_ROUND, "When the round ends"),
    Moment("after", WIN, "When a player wins with {card}"),
    Moment("adjust", "hand_points", "When a hand is scored"),
)
_ROLES = {"verbs": ("after",), "actions": ("after", "forbid"), "gates": ("allow", "forbid")}


def moments(catalog: Catalog) -> Iterator[Moment]:
    """The usual ones, and one for each step that an edition, a variant or the file adds."""
    routines = catalog.symbols.routines
    yield from (moment for moment in _USUAL if moment.step in routines)
    for routine in routines.values():
        entry = routine.definition
        if entry and entry.layer.rank != 1 and catalog.is_offered(entry):
            yield from (moment_of(routine, role) for role in _ROLES.get(routine.section, ()))


def moment_of(routine: Routine, role: str) -> Moment:
    usual = next((each for each in _USUAL if each[:2] == (role, routine.name)), None)
    phrase = re.sub(r"\s*\[.*?\]", "", routine.signature.text)
    phrase = re.sub(r"\((?:\w+ )?(\w+)[^)]*\)", r"the \1", phrase).replace("_", " ")
    return usual or Moment(role, routine.name, f"{role.capitalize()} “{phrase}”", "added")
