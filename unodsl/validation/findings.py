"""Works out a fault that play ran into: the rules involved, and a small test that fails by it."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from unodsl.backends.python.layout import RNG, SEAT_COUNT, State
from unodsl.bots.driver import bot_seed, next_action
from unodsl.bots.order import Order
from unodsl.bots.simple import RandomBot
from unodsl.compiler.kernel import SCORING_VERBS, VERDICT_STAGE
from unodsl.compiler.lints.subject import Subject
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Diagnostic, RulesError, UnoError
from unodsl.engine.actions import Action
from unodsl.engine.faults import stuck
from unodsl.engine.game import Game, Rules
from unodsl.engine.machine import Machine
from unodsl.engine.position import Runner
from unodsl.engine.referee import Referee
from unodsl.names import seat_name
from unodsl.program.code import NONE
from unodsl.program.model import Rule
from unodsl.scenarios.bot_games import Endless, drive, play_match, play_on
from unodsl.search.cases import Case, as_test, attempt, cases_for, shrunk, with_used_pins
from unodsl.search.table import Node, Table
from unodsl.syntax.writing import yaml_text
from unodsl.validation.lengths import culprit

_ACTIONS_WATCHED, _SEEMS_ENDLESS = 400, 1_000
# Each trial of something endless takes a whole limit's worth of play.
_TRIALS, _COSTLY_TRIALS = 400, 12
_HINTS = {
    "no-legal-move": "leave every position a way out, such as drawing or passing",
    "endless-round": "check that a hand can be emptied, and that doing so ends the round",
    "endless-match": "check that rounds are won and scored, and that a total can win the match",
    "endless-rules": "add a `when`, or a loop's end, that breaks the circle",
    "run-time-fault": "guard it with `when` or `if`",
}
_NAMES = {
    "no-legal-move": "A seat always has a move",
    "endless-round": "Rounds end",
    "endless-match": "The match ends",
    "endless-rules": "An action ends",
}


class Explainer:
    """Each method gives None unless the fault shows under the real rules, with no probes."""

    def __init__(self, subject: Subject, above: Sequence[Fields], table: Table) -> None:
        self.subject, self.above, self.table, self.rules = subject, above, table, table.side.rules

    def of_match(self, players: int, seed: int) -> Diagnostic | None:
        """A match among `random` bots."""
        case = {"playout": {"players": str(players), "seed": str(seed)}}
        try:
            deque(play_match(self.rules, players, seed), maxlen=0)
        except Endless as error:
            return self._finished(self._why_endless(error, players, seed), players, case)
        except UnoError as error:
            last, found = self._replayed(players, seed), self._diagnostic(error)
            staged = self.of_trouble(last) if last else None
            return staged or self._finished(found, players, case)
        return None

    def of_trouble(self, last: Node) -> Diagnostic | None:
        """A verified node with a fault, or with a seat that has no move."""
        assert last.parent is not None
        wanted, players = self._diagnostic(last.trouble), last.state[SEAT_COUNT]
        in_action = last.positions is last.parent.positions and not last.restacked
        causes: list[set[str]] = []

        def failure(case: Case) -> tuple[Diagnostic, Game | None] | None:
            game, _, _, done, error = attempt(self.rules, case)
            if error and (not in_action or done < len(case["steps"]) - 1):
                return None
            if game and not in_action:
                error = _trouble_in(game, judged=last.restacked)
            if not error or not _is_same(found := self._diagnostic(error), wanted):
                return None
            if game and found.code == "no-legal-move":
                causes.append(
                    {r.name for _, rules in _refusals(game) for r in rules if not r.in_base}
                )
                if not causes[0] >= causes[-1] or bool(causes[0]) != bool(causes[-1]):
                    return None
            return found, game

        is_costly = wanted.code == "endless-rules"
        case = next(filter(failure, cases_for(self.table, last, with_move=in_action)), None)
        if case is None:
            return self._untested(last, wanted) if in_action else None
        case = shrunk(
            case, lambda less: bool(failure(less)), _COSTLY_TRIALS if is_costly else _TRIALS
        )
        found, game = failure(case) or (wanted, None)
        if game and not in_action:
            case = with_used_pins(case, game)
            case["steps"] = [*case["steps"], _failing_step(game, found)]
        if game and found.code == "no-legal-move":
            found = self._why_stuck(game, found)
        case["steps"] = case["steps"] or [{"expect": {"blocked": "false"}}]
        return self._finished(found, len(case.get("hands", ())) or players, case)

    def of_endless(self, last: Node, code: str) -> Diagnostic | None:
        """A verified node from which a round or a match has seemed not to end."""

        def failure(case: Case) -> Endless | None:
            trial = attempt(self.rules, case, rounds=None)
            try:
                play_on(trial.game, 0) if trial.game and not trial.error else None
            except UnoError as error:
                is_it = isinstance(error, Endless) and error.diagnostics[0].code == code
                return error if isinstance(error, Endless) and is_it else None
            return None

        def goes_on(case: Case) -> bool:
            trial = attempt(self.rules, case, rounds=1 if code == "endless-round" else None)
            with suppress(UnoError):
                if trial.game and not trial.error:
                    most = _SEEMS_ENDLESS * (1 if code == "endless-round" else 5)
                    return sum(1 for _ in islice(drive(trial.game, 0), most)) == most
            return False

        for case in islice(filter(goes_on, cases_for(self.table, last, with_move=False)), 1):
            if error := failure(case):
                small = shrunk(case, goes_on, 4 * _COSTLY_TRIALS)
                case = small if failure(small) else case
                case = with_used_pins(case, attempt(self.rules, case).game)
                players = len(case.get("hands", ())) or last.state[SEAT_COUNT]
                suspects = _running(self.rules, last.state[SEAT_COUNT], code, error.state)
                found = self.subject.blaming(error.diagnostics[0], suspects)
                return self._finished(found, players, {**case, "playout": {"seed": "0"}})
        return None

    def _diagnostic(self, error: UnoError) -> Diagnostic:
        if isinstance(error, RulesError):
            return error.diagnostics[0]
        return Diagnostic("run-time-fault", str(error), self.subject.head)

    def _replayed(self, players: int, seed: int) -> Node | None:
        """The match again, at the search's table, up to its trouble."""
        table, order = self.table, Order(seed, range(players))
        node = table.step(table.start(players, seed), None, None)
        with suppress(UnoError):
            game = self.rules.new_game(players, seed)
            bots = [RandomBot(self.rules, bot_seed(seed, seat)) for seat in range(players)]
            while not node.trouble and (move := next_action(order, Referee(game), bots)):
                node = table.step(node, move, None)
                while node.positions[0].over and table.can_go_on(node):
                    node = table.step(node, None, None)
                game.apply(*move)
                order.acted(game)
        return node if node.trouble else None

    def _untested(self, last: Node, wanted: Diagnostic) -> Diagnostic | None:
        """For a position that no scenario can lay out, such as one with a plugin's dice."""
        compiled, position = self.rules.compiled, last.positions[0]
        runner = Runner(compiled, compiled.machine("narrated"), rounds=0)
        try:
            runner.step(position, *last.move) if last.move else None
        except UnoError as error:
            if _is_same(found := self._diagnostic(error), wanted):
                return self._finished(found, last.state[SEAT_COUNT], None)
        return None

    def _finished(self, found: Diagnostic, players: int, case: Case | None) -> Diagnostic:
        if found.code in ("run-time-fault", "endless-rules") and not self.subject.owns(found.span):
            running = {span for span, _ in found.related}
            rules = [rule for rule in self.rules.program.rules if rule.span in running]
            moved = self.subject.blaming(found, rules)
            found = replace(moved, related=(*moved.related, (found.span, "it stopped here")))
        name = _NAMES.get(found.code, "The rules do not break down")
        return replace(
            found,
            message=f"with {players} players, {found.message}",
            hint=found.hint or _HINTS.get(found.code, ""),
            scenario=yaml_text({"tests": [as_test(name, case)]}) if case else "",
        )

    def _why_stuck(self, game: Game, found: Diagnostic) -> Diagnostic:
        view = game.view(game.waiting_on)
        hand = ", ".join(map(str, view.hand[:8])) + (", …" if len(view.hand) > 8 else "")
        message = f"a seat has no legal move: it holds {hand or 'no cards'}, on {view.top}"
        message += f", and owes {view.owed}" if view.debtor == view.seat else ""
        forbidding = [rule for _, rules in _refusals(game) for rule in rules if not rule.in_base]
        return self.subject.blaming(replace(found, message=message), forbidding)

    def _why_endless(self, error: Endless, players: int, seed: int) -> Diagnostic:
        found = error.diagnostics[0]
        if found.code != "endless-round":
            return self.subject.blaming(
                found, _running(self.rules, players, found.code, error.state)
            )
        rule = culprit(self.subject, self.above, players, seed)
        hint = f"without `{rule.name}`, rounds end" if rule else _HINTS[found.code]
        if smaller := [size for size in self.table.sizes if size < players]:
            hint += f"; they did at smaller tables, so `set: {{max_players: {smaller[-1]}}}` may do"
        suspects = [rule] if rule else _running(self.rules, players, found.code, error.state)
        return self.subject.blaming(replace(found, hint=hint), suspects)


def _is_same(found: Diagnostic, wanted: Diagnostic) -> bool:
    """The real fault may have been moved to the user's line. A runaway may stop anywhere."""
    places = (found.span, *(span for span, _ in found.related))
    return found.code == wanted.code and (wanted.span in places or found.code == "endless-rules")


def _trouble_in(game: Game, *, judged: bool) -> UnoError | None:
    try:
        for seat in range(game.players):
            game.judged(seat) if judged else game.legal(seat)
        legal = game.legal(game.waiting_on)
    except UnoError as error:
        return error
    has_move = game.over or any(action.kind in ("move", "answer") for action in legal)
    return None if has_move else stuck(game.rules.program, game.waiting_on)


def _failing_step(game: Game, found: Diagnostic) -> str:
    """A step that is refused or breaks down, and that sound rules would most likely take."""
    if found.code == "no-legal-move":
        return f"{seat_name(game.waiting_on)} {_refusals(game)[0][0]}"
    for seat in (game.waiting_on, *range(game.players)):
        judged = (a for a in game.rules.compiled.every_action if a.kind == "judged")
        for action in (*sorted(_moves_at_hand(game, seat), key=lambda a: bool(a.card)), *judged):
            try:
                Referee(game.clone()).apply_written(seat, action.text)
            except RulesError:
                refusal = "cannot " * (seat != game.waiting_on and action.kind == "move")
                return f"{seat_name(seat)} {refusal}{action}"
            except UnoError:
                continue
    return f"{seat_name(game.waiting_on)} {game.rules.compiled.every_action[0]}"


def _moves_at_hand(game: Game, seat: int) -> list[Action]:
    hand = game.view(seat).hand
    return [
        action
        for action in game.rules.compiled.every_action
        if action.kind == "move" and action.seat is None and action.card in (None, *hand)
    ]


def _refusals(game: Game) -> list[tuple[Action, tuple[Rule, ...]]]:
    """The stuck seat's moves with the rules that forbid each: first those that a variant does."""
    seat, refusals = game.waiting_on, []
    for action in dict.fromkeys(_moves_at_hand(game, seat)):
        with suppress(UnoError):
            refusals.append((action, game.why(seat, action).forbidden_by))
    return sorted(
        refusals, key=lambda pair: (all(r.in_base for r in pair[1]), pair[0].card is not None)
    )


def _running(rules: Rules, players: int, code: str, last: State) -> list[Rule]:
    """The rules beyond the base's that keep acting in a game that does not end."""
    added = [rule for rule in rules.program.rules if not rule.in_base]
    if code == "endless-match":
        layout = rules.compiled.machine("tallied").layout
        if layout.read(last, rules.program.kernel.round_winner) == NONE:
            return [rule for rule in added if rule.role in ("forbid", "instead")]
        scoring = [r for r in added if r.target in SCORING_VERBS]
        return sorted(scoring, key=lambda rule: rule.stage != VERDICT_STAGE)

    def resumed(machine: Machine, state: State) -> None:
        # Machines share their layout, but for the counters at the end of a tallied one.
        state[RNG:] = last[RNG : len(state)]

    game = rules.start("traced", players, 0, 1, job=resumed)
    with suppress(UnoError):
        deque(islice(drive(game, 0), _ACTIONS_WATCHED), maxlen=0)
    reached = {rule.span for rule in Referee(game).rules_reached()}
    acting = [rule for rule in added if rule.span in reached]
    return sorted(acting, key=lambda rule: rule.role in ("effect", "allow"))
