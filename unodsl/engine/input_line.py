"""Works out which actions a typed line stands for, or why it stands for none."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from unodsl.diagnostics import CURLY_QUOTES, closest, printable
from unodsl.engine.actions import Action
from unodsl.engine.events import Event
from unodsl.engine.position import Position, Runner
from unodsl.engine.reading import with_color_names
from unodsl.engine.refusals import IllegalAction, Refusal, Refused

_MOST_WORDS, _MOST_CHARACTERS, _MOST_CHOICES = 24, 1_000, 30


class Step(NamedTuple):
    """An action, the position that it leads to, and the events on the way."""

    action: Action
    position: Position
    events: list[Event]


def first_action(
    runner: Runner, position: Position, seat: int, text: str
) -> tuple[Action, list[str]]:
    """The action that the line starts with, and the words after it. Raises `IllegalAction`."""
    for action in runner.offered(position, seat):
        if action.text == text:
            return action, []
    line = with_color_names(text, runner.compiled.spellings.shapes)
    words = line.replace(",", " ").rstrip("!. \n").split()
    if not words:
        raise IllegalAction(Refusal("empty-line"))
    if len(words) > _MOST_WORDS or len(line) > _MOST_CHARACTERS:
        raise IllegalAction(Refusal("long-line"))
    return _longest_start(runner, position, seat, words)


def follow(
    runner: Runner, position: Position, seat: int, action: Action, words: list[str]
) -> Iterator[Step]:
    """Takes the action, and then those that the words stand for. Raises `IllegalAction`."""
    while True:
        position, events = runner.step(position, seat, action)
        yield Step(action, position, events)
        if not words:
            return
        action, words = _longest_start(runner, position, seat, words)


def _longest_start(
    runner: Runner, position: Position, seat: int, words: list[str]
) -> tuple[Action, list[str]]:
    if position.over:
        raise IllegalAction(Refusal("game-over"))
    compiled, legal = runner.compiled, runner.offered(position, seat)
    question = position.waiting and position.waiting.question
    if question and not legal:
        prompt = question.prompt.as_seen(None)
        raise IllegalAction(Refusal("awaiting-answer", seat=question.asked, prompt=prompt))
    known = [] if question else runner.declared(position.state, seat)
    for length in range(len(words), 0, -1):
        text = " ".join(words[:length])
        meant = compiled.spellings.matches(text, [*legal, *known])
        if allowed := [action for action in legal if action in meant]:
            return _only(allowed, text), words[length:]
        if meant:
            return _unlisted(runner, position, seat, meant, text), words[length:]
    typed = printable(" ".join(words)[:80])
    if question:
        prompt = question.prompt.as_seen(seat)
        raise IllegalAction(
            Refusal("not-an-answer", typed=typed, prompt=prompt, actions=tuple(legal))
        )
    raise IllegalAction(_unknown(typed, legal))


def _unknown(typed: str, legal: Sequence[Action]) -> Refusal:
    by_text = {action.text: action for action in sorted(legal, key=str)}
    if CURLY_QUOTES.search(typed):
        return Refusal("curly-quotes", typed=typed)
    if close := closest(typed.lower(), list(by_text)):
        return Refusal("misspelt", typed=typed, action=by_text[close])
    if 0 < len(by_text) <= _MOST_CHOICES:
        return Refusal("unknown-among", typed=typed, actions=tuple(by_text.values()))
    return Refusal("unknown", typed=typed)


def _only(actions: Sequence[Action], text: str) -> Action:
    if len(set(actions)) > 1:
        choices = tuple(dict.fromkeys(actions[:8]))
        raise IllegalAction(Refusal("ambiguous", typed=printable(text), choices=choices))
    return actions[0]


def _unlisted(
    runner: Runner, position: Position, seat: int, meant: list[Action], text: str
) -> Action:
    """Of actions that are not listed as legal, a judged one may still be accepted."""
    state = position.state
    meant = [action for action in meant if runner.holds(state, seat, action)] or meant
    _only(meant, text)
    rulings = [(action, runner.ruling(state, seat, action)) for action in meant]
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
