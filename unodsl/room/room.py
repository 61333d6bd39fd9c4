"""A room: who is asked what, what is open out of turn and until when, and when a bot acts."""

from unodsl import limits
from unodsl.amending import with_names
from unodsl.bots.catalog import bot_factory
from unodsl.bots.driver import bot_seed, decide
from unodsl.diagnostics import UnoError, printable
from unodsl.engine.actions import Action
from unodsl.engine.clocks import Timekeeper
from unodsl.engine.events import Event
from unodsl.engine.game import Game, Rules
from unodsl.engine.position import RoundResult
from unodsl.engine.referee import Referee, procedure_of
from unodsl.engine.refusals import IllegalAction, Refusal, Refused
from unodsl.match import Match, Step
from unodsl.names import seat_name
from unodsl.plugin.offers import Offers
from unodsl.record import Acted, Holder, Seated
from unodsl.room.opponents import Opponents
from unodsl.room.options import Options
from unodsl.room.seating import admitted, check_bots_fit
from unodsl.room.snapshot import Button, Countdown, Deadline, Player, Prompt, PromptCode, Snapshot
from unodsl.room.undo import slip_length

_ADVISER = "expert"
_OUT_OF_TURN = ("call", "reaction")
_LETTERS_A_PAUSE = 30
_MOST_PAUSES = 5


def has_card(action: Action) -> bool:
    return action.card is not None or action.unseen


class Room:
    """Takes a match, new or restored, and who is to hold each seat from now on.

    An input that raises `UnoError` has changed nothing, and each other one may have added to
    `match.entries`, which is all that needs keeping. Call `tick` at `wake_at`. The game and the
    match know every card, so show people only snapshots.
    """

    def __init__(
        self, match: Match, holders: list[Holder], offers: Offers, options: Options, now: float
    ) -> None:
        self.match, self.options, self._offers = match, options, offers
        self.since, self._pauses, self.between_rounds = now, 1.0, False
        # What is open to people out of turn.
        self.opportunities: list[Button] = []
        # What a bot does next unless a person gets in first, or else why none can.
        self._intent: tuple[int, Action] | UnoError | None = None
        self._ended: tuple[object, tuple[RoundResult, ...]] = None, ()
        self._legal: dict[int, list[Action]] = {}
        self._clocks = Timekeeper()
        # When the clocks were last brought up to date, or None while they stand still.
        self._counted: float | None = None
        self._seat_all(holders)
        self._count(now)

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def version(self) -> int:
        return len(self.match.entries)

    @property
    def racing(self) -> bool:
        question = Referee(self.game).question
        return question is not None and question.style == "race"

    @property
    def person_due(self) -> int | None:
        """The person whose move or answer the game waits for. A race waits for no one person."""
        awaited = () if self.racing else self._awaited()
        return next((seat for seat in awaited if seat in self.people), None)

    @property
    def bot_is_next(self) -> bool:
        """Whether a bot will act unless a person gets in first. It may know from a hidden card."""
        return self._intent is not None

    # What people do.

    def act(self, seat: int, line: str, now: float, seen: int | None = None) -> None:
        """A line as typed. With the version that the person had `seen`, a move or an answer counts
        only if nothing has happened since but calls, and others' answers to the same question."""
        actions = self.meaning(seat, line)
        if seen is not None and actions[0].kind not in _OUT_OF_TURN and self._is_stale(seen):
            raise IllegalAction(Refusal("stale"))
        for action in actions:
            self._apply(seat, action, now)

    def meaning(self, seat: int, line: str) -> list[Action]:
        """The actions that a person's line stands for. Raises `IllegalAction`."""
        self._check_person(seat)
        game = self.game
        # A button's text needs no trial run.
        if listed := [action for action in game.legal(seat) if action.text == line]:
            return listed
        try:
            actions = Referee(game).meaning(seat, line)
            clocks = {rule.run for rule in game.rules.program.actions if rule.clock}
            if any(a.kind == "judged" and procedure_of(a) in clocks for a in actions):
                raise IllegalAction(Refusal("unknown", typed=printable(line.strip()[:80])))
            return actions
        except Refused as refusal:
            first, _, rest = line.strip().partition(" ")
            if refusal.action.kind == "call" and rest and game.why(seat, rest).legal:
                # At a real table the call often comes just before the card.
                return Referee(game).meaning(seat, f"{rest} {first}")
            wrong = refusal.action
            charged = [
                action
                for action in (game.judged(seat) if has_card(wrong) else ())
                if (action.card, action.value) == (wrong.card, wrong.value)
            ]
            if self.options.strict and charged and not game.why(seat, line).legal:
                return charged[:1]
            raise

    def hint(self, seat: int) -> Action | None:
        game, legal = self.game, self.game.legal(seat)
        if (
            self.racing
            or seat not in self._awaited()
            or any(action.kind == "call" for action in legal)
        ):
            return min(legal, key=lambda action: action.kind != "call", default=None)
        adviser = bot_factory(_ADVISER, self._offers)(game.rules, bot_seed(game.seed or 0, seat))
        return decide(adviser, game, seat, legal)

    def undo(self, seat: int, now: float) -> None:
        """Takes back the person's last move, if `undo.slip_length` allows it."""
        self._check_person(seat)
        if self.options.strict:
            raise IllegalAction(Refusal("undo-strict"))
        events = self.match.undo(seat, slip_length(self.match, seat, self.people))
        self._start_afresh()
        self._wait(now, events)
        self._count(now)

    def seat(self, seat: int, holder: Holder, now: float) -> None:
        """The seat changes hands, and keeps its cards and its score."""
        if seat not in range(len(self.holders)):
            raise UnoError(f"there is no seat {seat_name(seat)}")
        self._seat_all([*self.holders[:seat], holder, *self.holders[seat + 1 :]])
        self.since = now
        self._count(now)

    def change_rules(self, rules: Rules, now: float) -> None:
        """For this round if nobody has acted in it, and otherwise from the next deal."""
        check_bots_fit(self.holders, rules)
        before = self.game
        events = self.match.change_rules(self._knowing_names(rules, self.holders))
        if self.game is not before:
            self._start_afresh()
            self._wait(now, events)
            self._count(now)

    def again(self, now: float, seed: int | None = None) -> "Room":
        """A new match among the same people and bots, under the latest rules."""
        game, referee = self.game, Referee(self.game)
        if not game.over:
            raise IllegalAction(Refusal("match-goes-on"))
        rules = self.match.next_rules or game.rules
        new = rules.new_game(game.players, seed, rounds=referee.round_limit, trace=referee.traces)
        return Room(Match(new), self.holders, self._offers, self.options, now)

    # Time.

    @property
    def pause(self) -> float:
        """A bot's pause, which is longer after something that takes reading."""
        return self.options.pace * min(self._pauses, _MOST_PAUSES)

    @property
    def deadline(self) -> Deadline | None:
        if self.between_rounds or not any(button.urgent for button in self.opportunities):
            return None
        return Deadline(self.since, self.since + max(self.options.grace, self.pause))

    @property
    def wake_at(self) -> float | None:
        """When the room goes on by itself; None if it waits for people, or the match is over."""
        return min(
            (t for t in (self.pause_ends, self.time_runs_out) if t is not None), default=None
        )

    @property
    def time_runs_out(self) -> float | None:
        """When the first of the rules' clocks does, if people go on taking their time."""
        left = self._clocks.soonest
        return None if left is None or self._counted is None else self._counted + left

    @property
    def countdowns(self) -> tuple[Countdown, ...]:
        running = self._clocks.running.values()
        return tuple(Countdown(c.label, c.seconds, c.left, self._counted) for c in running)

    @property
    def pause_ends(self) -> float | None:
        if self.between_rounds:
            return self.since + self.options.grace
        if deadline := self.deadline:
            return deadline.end
        if not self._intent:
            return None
        # A call is part of its move, and people have had their time to start a race.
        return self.since + (0 if self._bot_calls else self.pause / (3 if self.racing else 1))

    def tick(self, now: float) -> None:
        """Goes on by one step if its time has come. Raises `UnoError` if a bot or a rule fails."""
        if (wake_at := self.wake_at) is not None and now >= wake_at:
            self.hurry(now)

    def wait_again(self, now: float) -> None:
        """Starts the present wait anew, as when people have been reading something else."""
        self.since = now
        self._count(now)

    def stop_clocks(self, now: float) -> None:
        """Until they are started again, as the next action also does."""
        self._clocks.spend(0 if self._counted is None else now - self._counted)
        self._counted = None

    def start_clocks(self, now: float) -> None:
        """Bots take no time, so the clocks run only while the room waits for people alone."""
        if self._counted is None and not (self.bot_is_next or self.between_rounds):
            self._counted = now

    def hurry(self, now: float) -> None:
        """Ends the present pause, whatever is left of it. A clock must have run out by itself."""
        if (end := self.time_runs_out) is not None and now >= end:
            self._clocks.spend(self._clocks.soonest or 0)
            self._counted = now
            while overdue := self._clocks.overdue(self.game):
                self._apply(*overdue, now)
            return
        if self.between_rounds:
            self.between_rounds, self.since = False, now
            self._count(now)
            return
        self.opportunities = [button._replace(urgent=False) for button in self.opportunities]
        # A failure is raised once, and the room then sleeps until somebody changes something.
        intent, self._intent = self._intent, None
        if isinstance(intent, UnoError):
            raise intent
        steps, rounds = len(self.match.steps), self.game.round
        if not self.people and (steps >= limits.ROUND_ACTIONS or rounds > limits.MATCH_ROUNDS):
            raise UnoError(
                f"the bots were stopped: a round may take {limits.ROUND_ACTIONS:,} actions, "
                f"and a match {limits.MATCH_ROUNDS:,} rounds"
            )
        if intent:
            self._apply(intent[0], intent[1], now)

    def improvise(self, now: float, attempt: int) -> None:
        """After a bot's action has failed, an awaited bot tries its legal actions in turn."""
        seat = next((seat for seat in self._awaited() if seat not in self.people), None)
        if seat is not None and (legal := self.game.legal(seat)):
            self._apply(seat, legal[-1 - attempt % len(legal)], now)

    # What a seat is told.

    def legal(self, seat: int) -> list[Action]:
        """As `Game.legal`, which the room has mostly worked out already. Leave it unchanged."""
        return self._legal[seat] if seat in self._legal else self.game.legal(seat)

    def snapshot(self, seat: int | None, since: int = -1) -> Snapshot:
        """For a seat, or with None for an onlooker. The log begins after the version `since`."""
        game = self.game
        view, buttons = game.view(seat), [b for b in self.opportunities if b.seat == seat]
        if seat is not None and seat in self.people and not self.racing:
            in_turn = (action for action in self.legal(seat) if action.kind not in _OUT_OF_TURN)
            buttons[:0] = [Button(seat, action) for action in in_turn]
        deadline = self.deadline if any(button.urgent for button in buttons) else None
        return Snapshot(
            version=self.version,
            view=view,
            players=tuple(Player(holder.name, holder.bot) for holder in self.holders),
            prompt=Prompt(self._prompt(seat, buttons), self._awaited()),
            buttons=tuple(buttons),
            deadline=deadline,
            log=tuple(e.as_seen(seat) for e in self.match.events_since(since) if e.seen_by(seat)),
            results=self._results(),
            winners=tuple(game.winners),
            losers=tuple(game.losers),
            clocks=self.countdowns,
        )

    def _results(self) -> tuple[RoundResult, ...]:
        """They take long to work out, and change only as a round ends."""
        if self._ended[0] != (stage := (self.game.round, self.game.over)):
            self._ended = stage, tuple(self.game.results)
        return self._ended[1]

    def _prompt(self, seat: int | None, buttons: list[Button]) -> PromptCode:
        due = self.person_due
        if self.game.over or self.between_rounds:
            return "over" if self.game.over else "round-over"
        if Referee(self.game).question and (self.racing or due is not None):
            return "question"
        if any(b.urgent or (seat == due and b.action.kind == "call") for b in buttons):
            return "opportunity"
        return "turn" if due is not None and seat == due else "waiting"

    def _awaited(self) -> tuple[int, ...]:
        question = Referee(self.game).question
        return () if self.game.over else question.asked if question else (self.game.waiting_on,)

    # Going on.

    def _check_person(self, seat: int) -> None:
        if seat not in self.people and seat in range(len(self.holders)):
            raise IllegalAction(Refusal("held-by-bot", seat=(seat,)))

    def _is_stale(self, seen: int) -> bool:
        later = [entry for entry in self.match.entries[seen:] if not isinstance(entry, Seated)]
        steps, question = self.match.steps[::-1][: len(later)], Referee(self.game).question

        def is_aside(step: Step) -> bool:
            """A call, or another seat's answer to the question that is still open."""
            then = Referee(step.before).question
            is_part = then and question and question.parts and then.number == question.number
            return step.action.kind == "call" or bool(is_part)

        harmless = all(map(is_aside, steps)) and all(isinstance(e, Acted) for e in later)
        return not (0 <= seen <= self.version and harmless and len(steps) == len(later))

    def _seat_all(self, wanted: list[Holder]) -> None:
        holders = admitted(wanted, self._offers)
        check_bots_fit(holders, self.match.next_rules or self.game.rules)
        opponents = Opponents(self.match, holders, self._offers)
        for seat, holder in enumerate(holders):
            if self.match.holders.get(seat) != holder:
                self.match.seat(seat, holder)
        latest = self.match.next_rules or self.game.rules
        if (rules := self._knowing_names(latest, holders)) is not latest:
            self.match.change_rules(rules)
            opponents = Opponents(self.match, holders, self._offers)
        self.holders = holders
        self.people = [seat for seat, holder in enumerate(holders) if not holder.bot]
        self._start_afresh(opponents)

    def _knowing_names(self, rules: Rules, holders: list[Holder]) -> Rules:
        return with_names(rules, self._offers, [holder.name for holder in holders])

    def _count(self, now: float) -> None:
        self.stop_clocks(now)
        try:
            self._clocks.follow(self.game)
        except UnoError as error:
            self._intent = error
        self.start_clocks(now)

    def _start_afresh(self, opponents: Opponents | None = None) -> None:
        self._opponents = opponents
        self._look_ahead(known=[])

    def _apply(self, seat: int, action: Action, now: float) -> None:
        before, in_race = self.game, self.racing and seat in self.people
        events = self.match.act(seat, action)
        self._wait(now, events)
        is_new_round = not self.match.steps
        self.between_rounds = is_new_round and not self.game.over
        if self.game is not before:
            self._start_afresh()
        elif is_new_round or in_race:
            # One person's speed in a race must not cut short the time of the others.
            self._look_ahead(known=[])
        else:
            # An opportunity that is about a card is a new one after each card.
            kept = (b for b in self.opportunities if not (has_card(action) and has_card(b.action)))
            self._look_ahead(list(kept))
        self._count(now)

    def _wait(self, now: float, events: list[Event]) -> None:
        letters = sum(len(str(event)) for event in events if event.kind in ("announce", "show"))
        self.since, self._pauses = now, 1 + letters / _LETTERS_A_PAUSE

    @property
    def _bot_calls(self) -> bool:
        return isinstance(self._intent, tuple) and self._intent[1].kind == "call"

    def _look_ahead(self, known: list[Button]) -> None:
        """A failure here is not that of the action before it, so it waits for the next tick."""
        self.opportunities, self._legal, racing = [], {}, self.racing
        try:
            self._opponents = self._opponents or Opponents(self.match, self.holders, self._offers)
            self._intent = self._opponents.intent(self.game)
            # A bot that remembers its call makes it in the same breath as its move.
            legal = {seat: self.game.legal(seat) for seat in self.people if not self._bot_calls}
        except UnoError as error:
            self._intent = error
            return
        self._legal = legal
        old, holds_up = {button[:2] for button in known}, self.bot_is_next or not racing
        self.opportunities = [
            Button(seat, action, urgent=holds_up and (seat, action) not in old)
            for seat, actions in legal.items()
            for action in actions
            if racing or action.kind in _OUT_OF_TURN
        ]
