"""Rounds that are too long: which rule makes them endless, and how long the parent's are."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice
from math import inf

from unodsl.compiler.lints.subject import Subject
from unodsl.compiler.options import options_source
from unodsl.compiler.roots import compile_file
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Report, Span, UnoError
from unodsl.engine.game import Rules
from unodsl.program.model import Rule
from unodsl.scenarios.bot_games import play_match

_TIMES_AS_LONG, _ROUNDS, _MOST_SUSPECTS = 3, 40, 25


def mean_plays(rules: Rules, players: int, first_seed: int = 1) -> float:
    """The cards played in a round among `random` bots. It is infinite if a game fails."""
    try:
        machine = rules.compiled.machine("tallied")
        assert machine.plan.tally is not None
        ends = (state for seed in count(first_seed) for state in play_match(rules, players, seed))
        plays = [
            machine.layout.read(end, machine.plan.tally.plays) for end in islice(ends, _ROUNDS)
        ]
    except UnoError:
        return inf
    return float(sum(plays) / _ROUNDS)


def culprit(subject: Subject, above: Sequence[Fields], players: int, seed: int) -> Rule | None:
    """The rule without which rounds end, and soonest. The user's own are tried first."""
    library, added = subject.library, [r for r in subject.program.rules if not r.in_base]

    def plays_without(rule: Rule) -> float:
        flags = library.document(options_source((), [rule.name], {}), Report())
        try:
            program = compile_file(library, subject.source, [*above, flags], Report()).program
        except UnoError:
            return inf
        return mean_plays(Rules(program), players, seed)

    for is_own in (True, False):
        named = {rule.name: rule for rule in added if subject.owns(rule.span) == is_own}
        lengths = {rule: plays_without(named[rule]) for rule in islice(named, _MOST_SUSPECTS)}
        if min(lengths.values(), default=inf) < inf:
            return named[min(lengths, key=lengths.__getitem__)]
    return None


def long_rounds(
    subject: Subject, rules: Rules, plays: Mapping[int, float]
) -> Iterator[tuple[Span, str]]:
    """A note, if at some table rounds are far longer than the parent's. `plays` is a guess."""
    rulesets = [part for part in rules.program.parts[1:] if not part.is_variant]
    parent = next((p for p in reversed(rulesets) if p.span.source != subject.source), None)
    if not parent or not plays or subject.source.is_installed:
        return
    players = max(plays, key=lambda size: plays[size] / _usual_plays(size))
    # Playing the parent too would add a third to most runs, for nothing.
    if parent.span.source.is_installed and plays[players] < 2 * _usual_plays(players):
        return
    try:
        theirs = Rules(compile_file(subject.library, parent.span.source, (), Report()).program)
    except UnoError:
        return
    before, now = mean_plays(theirs, players), mean_plays(rules, players)
    if 0 < _TIMES_AS_LONG * before <= now < inf:
        yield subject.head, (
            f"with {players} players, rounds are {now / before:.1f} times as long as under "
            f"{parent.name}: {now:,.0f} cards played, against {before:,.0f}"
        )  # fmt: skip


def _usual_plays(players: int) -> int:
    """A little under what the bundled rulesets take."""
    return 15 + 3 * players
