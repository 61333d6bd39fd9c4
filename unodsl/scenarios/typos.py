"""A mistyped action is refused whatever the rules say, so a `cannot` with one proves nothing."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from unodsl.diagnostics import Span, rules_error, suggest
from unodsl.engine.game import Game
from unodsl.names import identifier
from unodsl.scenarios.variables import read_seat
from unodsl.syntax.nodes import Scalar


def check_spelling(game: Game, text: str, span: Span) -> None:
    """A word that is nothing like a known one passes: a test may show that a variant is off."""
    program, spellings = game.rules.program, game.rules.compiled.spellings
    word, *rest = text.lower().split()
    takes = {action.takes for action in program.actions if action.word == word}
    answers = {prompt.word for prompt in program.prompts}
    if takes == {"card"}:
        if not any(spellings.cards(" ".join(rest[:end])) for end in range(1, len(rest[:8]) + 1)):
            card = " ".join(rest)
            message = f"`{card}` is no card of this deck" if card else f"`{word}` needs a card"
            raise rules_error("bad-test", message, span, suggest(card, map(str, program.faces)))
    elif takes == {"seat"}:
        if not rest:
            raise rules_error("bad-test", f"`{word}` needs a seat", span)
        read_seat(Scalar(re.sub("^(?=[0-9])", "p", rest[0]), span), game.players)
    elif word in answers:
        if len(rest) == 1 and not spellings.cards(rest[0]):
            words = [word for _, listed in program.words for word in listed]
            _refuse_near_miss("answer", rest[0], [*program.colors, *words, "none"], span)
    elif not takes and word not in program.colors and not spellings.cards(word):
        _refuse_near_miss("action", word, {*answers, *(a.word for a in program.actions)}, span)


def _refuse_near_miss(what: str, word: str, known: Iterable[str], span: Span) -> None:
    choices = sorted(known)
    close = get_close_matches(word[:80], choices, n=1, cutoff=0.75)
    close += [choice for choice in choices if sorted(choice) == sorted(word)]
    if close and identifier(word) not in map(identifier, choices):
        message = f"`{word}` is no {what} of these rules"
        raise rules_error("bad-test", message, span, f"did you mean `{close[0]}`?")
