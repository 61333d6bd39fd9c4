"""Has bots play the rules, to find what only shows in play."""

import time
from collections.abc import Iterator

from unodsl.compiler.lints.subject import Subject
from unodsl.diagnostics import Diagnostic, RulesError, UnoError
from unodsl.engine.game import Rules
from unodsl.scenarios.bot_games import CHAOS_ACTIONS, play_match, wander

_CHAOS_ACTIONS_PER_ROUND = 6
# Rules can be slow without breaking any limit, and a check in CI must still end.
_LEAST_SECONDS, _SECONDS_PER_ROUND = 30, 0.2


class PlayTest:
    """`rounds` and `tables` say what has been played."""

    def __init__(self, subject: Subject, playouts: int) -> None:
        self.subject, self.playouts = subject, playouts
        self.rules = Rules(subject.program)
        self.rounds = 0
        self.tables: list[int] = []
        self.allowed = max(_LEAST_SECONDS, playouts * _SECONDS_PER_ROUND)
        self.deadline = time.process_time() + self.allowed

    def findings(self) -> Iterator[Diagnostic]:
        """Each table is played up to its first fault, and a fault is reported for one table."""
        self.tables = self._tables()
        if not self.tables:
            yield self._no_table()
        seen: set[object] = set()
        for players in self.tables:
            if not (failure := self._first_failure(players)):
                continue
            bot, seed, error = failure
            first = error.diagnostics[0]
            if (key := (first.code, first.span)) not in seen:
                from unodsl.validation.findings import explain

                seen.add(key)
                yield explain(self.subject, self.rules, bot, players, seed, error)
            # Each such fault takes a whole limit's worth of play to find.
            if first.code.startswith("endless"):
                break
        if self._out_of_time():
            message = (
                f"play-testing stopped after {self.rounds} rounds, "
                f"since they took over {self.allowed:.0f} seconds"
            )
            hint = "look for long loops in conditions and effects"
            yield Diagnostic("slow-rules", message, self.subject.head, hint, severity="warning")

    def _tables(self) -> list[int]:
        sizes = self.rules.table_sizes
        return sorted({sizes[0], sizes[(len(sizes) - 1) // 2], sizes[-1]}) if sizes else []

    def _no_table(self) -> Diagnostic:
        program = self.rules.program
        message = f"no table of {program.min_players} to {program.max_players} players may play"
        suspects = [r for r in program.rules if r.target == "seating" and r.role == "forbid"]
        return self.subject.blaming(Diagnostic("no-table", message, self.subject.head), suspects)

    def _first_failure(self, players: int) -> tuple[str, int, RulesError] | None:
        share = -(-self.playouts // len(self.tables))
        bot, seed, goal = "random", 0, self.rounds + share
        try:
            while self.rounds < goal:
                seed += 1
                for _ in play_match(self.rules, players, seed):
                    self.rounds += 1
                    if self._out_of_time():
                        return None
            bot = "chaos"
            for seed in range(1, -(-share * _CHAOS_ACTIONS_PER_ROUND // CHAOS_ACTIONS) + 1):
                if any(self._out_of_time() for _ in wander(self.rules, players, seed)):
                    return None
        except RulesError as error:
            return bot, seed, error
        except UnoError as error:
            broke = Diagnostic("run-time-fault", str(error), self.subject.head)
            return bot, seed, RulesError([broke])
        return None

    def _out_of_time(self) -> bool:
        return time.process_time() > self.deadline
