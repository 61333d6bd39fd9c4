"""How much a person may take back. Nobody may come out of it knowing a card or a roll too soon."""

from collections import Counter
from collections.abc import Collection

from unodsl.engine.game import Game
from unodsl.engine.referee import Referee
from unodsl.engine.refusals import IllegalAction, Refusal
from unodsl.match import Match, Step


def slip_length(match: Match, seat: int, people: Collection[int]) -> int:
    """The actions from the seat's last move on: its answers and calls, and the bots' replies.

    Raises `IllegalAction`. What has been played in the open stays known, as at a real table.
    """
    steps = match.steps
    own = [n for n, step in enumerate(steps) if step.seat == seat and step.action.kind != "call"]
    if not own:
        raise IllegalAction(Refusal("nothing-to-undo"))
    first = own.pop()
    while steps[first].action.kind == "answer" and own[-1:] == [first - 1]:
        first = own.pop()
    taken = steps[first:]
    if others := {step.seat for step in taken if step.seat in people} - {seat}:
        raise IllegalAction(Refusal("undo-overtaken", seat=tuple(sorted(others))))
    games = [*(step.before for step in taken[1:]), match.game]
    if any(_reveals(step, after, people) for step, after in zip(taken, games, strict=True)):
        raise IllegalAction(Refusal("undo-reveals"))
    return len(taken)


def _reveals(step: Step, after: Game, people: Collection[int]) -> bool:
    if Referee(after).generator_state != Referee(step.before).generator_state:
        return True
    if any(event.kind == "show" and any(map(event.seen_by, people)) for event in step.events):
        return True
    # A card that is played, or that an answer gives up, comes into sight by its holder's choice.
    chosen = Counter[object]([step.action.card])
    return any(_in_sight(after, seat) - _in_sight(step.before, seat) - chosen for seat in people)


def _in_sight(game: Game, seat: int) -> Counter[object]:
    """The seat's own hidden cards count too, as it is told whether they can be played."""
    piles = game.view(seat).piles
    seen = (card for pile in piles for card in (*pile.cards, *pile.backs) if card)
    hidden = (pile.name for pile in piles if pile.owner == seat for c in pile.cards if not c)
    return Counter([*seen, *hidden])
