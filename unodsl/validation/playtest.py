"""Has the rules played, to find what only shows in play."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from unodsl.compiler.lints.subject import Subject
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Diagnostic, RulesError, Span, UnoError
from unodsl.engine.game import Rules
from unodsl.scenarios.bot_games import play_match
from unodsl.search.climbing import Search
from unodsl.search.focus import units_of
from unodsl.search.table import Node, Side, Table
from unodsl.validation.lengths import long_rounds

if TYPE_CHECKING:
    from unodsl.validation.findings import Explainer

_ACTIONS_PER_ROUND = 8
# Rules can be slow without breaking any limit, and a check in CI must still end.
_LEAST_SECONDS, _SECONDS_PER_ROUND, _SECONDS_PER_ACTION = 30, 0.2, 0.002
_MOST_TRIES, _MOST_FALSE_TRAILS = 3, 3
_ACTIONS_PER_SAMPLED_ROUND = 60
# The actions after a finding. The file fails by then, so other faults are worth only a short look.
LAST_LOOK = 25_000


class _OutOfTime(BaseException):
    """It passes through a plugin's `except Exception`."""


class PlayTest:
    """Bots play `playouts` rounds. Then, if all is well, a search takes `effort` actions."""

    def __init__(
        self, subject: Subject, above: Sequence[Fields], playouts: int, effort: int
    ) -> None:
        self.subject, self.above, self.playouts, self.effort = subject, above, playouts, effort
        self.rules, self.rounds, self.searched = Rules(subject.program), 0, 0
        self.notes: list[tuple[Span, str]] = []
        entries = list(units_of(subject.definitions))
        focus = {u for u, _, keys in entries if any(subject.owns(n.span) for n in keys.values())}
        if effort and not focus:
            # A file with no code of its own can still bring variants together that clash.
            focus = {unit for unit, entry, _ in entries if entry.layer.rank != 1}
        self.table = Table(Side(self.rules, focus, stations=bool(effort)))
        self.search = Search(self.table, 0, self._found, self._seems_endless)
        self._findings: dict[object, Diagnostic] = {}
        self._tries, self._false_trails = Counter[object](), 0
        self._deadline = 0.0

    def run(self) -> list[Diagnostic]:
        if not self.table.sizes:
            return [self._no_table()]
        allowed = max(_LEAST_SECONDS, self.playouts * _SECONDS_PER_ROUND)
        allowed += self.effort * _SECONDS_PER_ACTION
        self._deadline = time.process_time() + allowed
        self.table.side.probes.tick = self._check_time
        try:
            self._sample()
            if self.effort and not self._findings:
                self._search()
        except _OutOfTime:
            message = (
                f"play-testing stopped after {self.rounds} rounds, "
                f"since they took over {allowed:.0f} seconds"
            )
            hint = "look for long loops in conditions and effects"
            self._note(
                Diagnostic("slow-rules", message, self.subject.head, hint, severity="warning")
            )
        return list(self._findings.values())

    def unreached(self) -> list[tuple[Span, str]]:
        points = self.table.side.probes.unreached()
        return [(point.span, point.what) for point in points if self.subject.owns(point.span)]

    @cached_property
    def _explainer(self) -> "Explainer":
        from unodsl.validation.findings import Explainer

        return Explainer(self.subject, self.above, self.table)

    def _check_time(self) -> None:
        if time.process_time() > self._deadline:
            raise _OutOfTime

    def _note(self, found: Diagnostic | None) -> bool:
        """A fault is reported for the first table at which it shows."""
        if found:
            self._findings.setdefault((found.code, found.span), found)
        return bool(found)

    def _no_table(self) -> Diagnostic:
        program = self.rules.program
        message = f"no table of {program.min_players} to {program.max_players} players may play"
        suspects = [r for r in program.rules if r.target == "seating" and r.role == "forbid"]
        return self.subject.blaming(Diagnostic("no-table", message, self.subject.head), suspects)

    def _sample(self) -> None:
        """`random` bots play whole matches at each table, and then people of all sorts a little."""
        if not self.playouts:
            return
        machine, sizes = self.table.side.built("tallied"), self.table.sizes
        assert machine.plan.tally is not None
        share, plays = -(-self.playouts // len(sizes)), dict[int, float]()
        for players in sizes:
            seed, counts = 0, list[int]()
            try:
                while len(counts) < share and seed < share:
                    seed += 1
                    for state in play_match(self.rules, players, seed, machine):
                        counts.append(machine.layout.read(state, machine.plan.tally.plays))
                        self.rounds += 1
                        self._check_time()
                plays[players] = sum(counts) / len(counts)
            except UnoError as error:
                # Each fault that never ends takes a whole limit's worth of play to find.
                if self._failed(players, seed, error) and _key(error)[0].startswith("endless"):
                    return
        self.search.effort = self.playouts * _ACTIONS_PER_ROUND * 2
        self.search.wander(share * _ACTIONS_PER_ROUND)
        if not self._findings:
            self.notes += long_rounds(self.subject, self.rules, plays)

    def _search(self) -> None:
        from unodsl.validation.sampling import first_failure

        rounds = self.effort // _ACTIONS_PER_SAMPLED_ROUND
        before = self.table.spent
        self.search.effort = before + self.effort
        self.search.run()
        self.searched = self.table.spent - before
        if not self._findings:
            played, failure = first_failure(self.subject, self.rules, rounds, self._check_time)
            self.rounds += played
            if failure:
                self._failed(*failure)

    def _failed(self, players: int, seed: int, error: UnoError) -> bool:
        if self._tries[_key(error)] >= _MOST_TRIES:
            return True
        is_real = self._note(self._explainer.of_match(players, seed))
        self._tries[_key(error)] += _MOST_TRIES if is_real else 1
        return is_real

    def _found(self, node: Node) -> None:
        key = _key(node.trouble)
        # Nothing tells one jam from another until it is worked out.
        aim = self.table.side.probes.aim if key[0] == "no-legal-move" and self.effort else None
        self._follow_up(node, (*key, aim) if aim and aim > 0 else key, self._explainer.of_trouble)

    def _seems_endless(self, node: Node, code: str) -> None:
        self._follow_up(node, code, lambda last: self._explainer.of_endless(last, code))

    def _follow_up(
        self, node: Node, key: object, explain: Callable[[Node], Diagnostic | None]
    ) -> None:
        if self._tries[key] >= _MOST_TRIES:
            return
        search, last = self.search, self.table.verified(node)
        if last is None or bool(last.trouble) != bool(node.trouble):
            self._false_trails += 1
            if self._false_trails == _MOST_FALSE_TRAILS:
                search.may_restack = False
                search.forget()
            return
        self._tries[key] += 1
        if self._note(explain(last)):
            self._tries[key] = _MOST_TRIES
            search.effort = min(search.effort, self.table.spent + LAST_LOOK)


def _key(error: UnoError) -> tuple[str, object]:
    if isinstance(error, RulesError):
        return error.diagnostics[0].code, error.diagnostics[0].span
    return "run-time-fault", str(error)
