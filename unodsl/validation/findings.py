"""Works out a fault that bots ran into: the rules involved, and a test that reproduces it."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from unodsl.backends.python.layout import RNG, State
from unodsl.compiler.kernel import SCORING_VERBS, VERDICT_STAGE
from unodsl.compiler.lints.subject import Subject
from unodsl.diagnostics import Diagnostic, RulesError, UnoError
from unodsl.engine.actions import Action
from unodsl.engine.game import Game, Rules
from unodsl.engine.machine import Machine
from unodsl.engine.referee import Referee
from unodsl.program.code import NONE
from unodsl.program.model import Rule
from unodsl.scenarios.bot_games import Endless, drive, wander
from unodsl.validation.reproduction import Move, playout_test, staged_test

_POSITIONS_KEPT = 30
_ACTIONS_WATCHED = 400
_HINTS = {
    "no-legal-move": "leave every position a way out, such as drawing or passing",
    "endless-round": "check that a hand can be emptied, and that doing so ends the round",
    "endless-match": "check that rounds are won and scored, and that a total can win the match",
    "endless-rules": "add a `when`, or a loop's end, that breaks the circle",
    "run-time-fault": "guard it with `when` or `if`",
}


def explain(
    subject: Subject, rules: Rules, bot: str, players: int, seed: int, error: RulesError
) -> Diagnostic:
    found, scenario = error.diagnostics[0], None
    if isinstance(error, Endless):
        found = subject.blaming(found, _running(rules, players, found.code, error.state))
    else:
        games, found = _replayed(rules, bot, players, seed, found)
        if games and (last := next(_last_moves(games[-1], found), None)):
            scenario = staged_test(rules, games, last, found)
        if found.code == "no-legal-move" and games:
            found = _why_stuck(subject, games[-1], found)
        elif found.span.source.bundled or not found.span.source.is_file:
            running = {span for span, _ in found.related}
            moved = subject.blaming(found, [r for r in rules.program.rules if r.span in running])
            found = replace(moved, related=(*moved.related, (found.span, "it stopped here")))
    return replace(
        found,
        message=f"with {players} players, {found.message}",
        hint=found.hint or _HINTS.get(found.code, ""),
        scenario=scenario or playout_test(found, bot, players, seed),
    )


def _replayed(
    rules: Rules, bot: str, players: int, seed: int, found: Diagnostic
) -> tuple[list[Game], Diagnostic]:
    """The last positions before the fault, and the fault as a `Game` tells it, with its chain."""
    games: deque[Game] = deque(maxlen=_POSITIONS_KEPT)
    try:
        for game in (wander if bot == "chaos" else _among_random)(rules, players, seed):
            games.append(game.clone())
    except RulesError as error:
        if error.diagnostics[0].code == found.code:
            return list(games), error.diagnostics[0]
    except UnoError:
        pass
    return [], found


def _among_random(rules: Rules, players: int, seed: int) -> Iterator[Game]:
    game = rules.new_game(players, seed)
    yield game
    yield from (game for _ in drive(game, seed))


def _last_moves(game: Game, found: Diagnostic) -> Iterator[Move]:
    """The steps that would fail from this position, the best for a test first."""
    if found.code == "no-legal-move":
        yield from ((game.waiting_on, action) for action, _ in _refusals(game))
        return
    for seat in range(game.players):
        try:
            actions = [*game.legal(seat), *game.judged(seat)]
        except RulesError:
            actions = _moves_at_hand(game, seat)
        for action in actions:
            try:
                game.clone().apply(seat, action.text)
            except RulesError:
                yield seat, action
                break
            except UnoError:
                continue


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


def _why_stuck(subject: Subject, game: Game, found: Diagnostic) -> Diagnostic:
    view = game.view(game.waiting_on)
    hand = ", ".join(map(str, view.hand[:8])) + (", …" if len(view.hand) > 8 else "")
    message = f"a seat has no legal move: it holds {hand or 'no cards'}, on {view.top}"
    message += f", and owes {view.owed}" if view.debtor == view.seat else ""
    forbidding = [rule for _, rules in _refusals(game) for rule in rules if not rule.in_base]
    return subject.blaming(replace(found, message=message), forbidding)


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
