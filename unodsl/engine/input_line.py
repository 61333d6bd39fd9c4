"""Works out which actions a typed line stands for, or why it stands for none."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from unodsl.diagnostics import printable, suggest
from unodsl.engine.actions import Action, IllegalAction
from unodsl.engine.refusals import Refused
from unodsl.names import seat_name

if TYPE_CHECKING:
    from unodsl.engine.game import Game

_MOST_WORDS = 24


def understood(game: "Game", seat: int, text: str) -> Iterator[Action]:
    """Yields each action of the line, which the caller must apply before asking for the next."""
    if exact := [action for action in game.legal(seat) if action.text == text]:
        yield exact[0]
        return
    words = text.replace(",", " ").rstrip("!. \n").split()
    if not words:
        raise IllegalAction("No action was given.")
    if len(words) > _MOST_WORDS:
        raise IllegalAction("That is too long to be an action.")
    while words:
        action, length = _first(game, seat, words)
        del words[:length]
        yield action


def _first(game: "Game", seat: int, words: list[str]) -> tuple[Action, int]:
    """The longest start of the line that means an action, and its length in words."""
    if game.over:
        raise IllegalAction("The game is over.")
    compiled, waiting = game._runner.compiled, game._waiting
    legal = game.legal(seat)
    if waiting and not legal:
        asked = ", ".join(map(seat_name, waiting.question.asked))
        raise IllegalAction(f"Play waits for an answer from {asked}: {waiting.question.prompt}")
    known = [] if waiting else [a for a in compiled.every_action if (a.seat or 0) < game.players]
    for length in range(len(words), 0, -1):
        text = " ".join(words[:length])
        meant = compiled.spellings.matches(text, [*legal, *known])
        if allowed := [action for action in legal if action in meant]:
            return _only(allowed, text), length
        if meant:
            return _judged(game, seat, meant, text), length
    shown = printable(" ".join(words)[:80])
    if waiting:
        answers = ", ".join(map(str, legal))
        prompt = waiting.question.prompt.text(seat)
        raise IllegalAction(f"`{shown}` does not answer the question ({prompt}). Try: {answers}.")
    hint = suggest(shown.lower(), map(str, legal))
    raise IllegalAction(
        f"`{shown}` is no card or action of this game{'; ' + hint if hint else '.'}"
    )


def _only(actions: Sequence[Action], text: str) -> Action:
    if len(set(actions)) > 1:
        choices = " or ".join(dict.fromkeys(map(str, actions[:8])))
        raise IllegalAction(f"`{printable(text)}` could mean {choices}.")
    return actions[0]


def _judged(game: "Game", seat: int, meant: list[Action], text: str) -> Action:
    """Of actions that are not listed as legal, a judged one may still be accepted."""
    machine, state = game._runner.machine, game._state
    meant = [action for action in meant if machine.arguments(state, seat, action)] or meant
    _only(meant, text)
    rulings = [(action, game._ruling(seat, action)) for action in meant]
    for action, ruling in rulings:
        if ruling.legal:
            return action
    # Of actions that share a word, the one that a rule forbids is the one that was meant.
    raise Refused(
        *max(
            reversed(rulings),
            key=lambda pair: (bool(pair[1].forbidden_by), pair[0].kind != "judged"),
        )
    )
