"""A snapshot as the protocol's `state`. For a page it also has a `table`, put into words."""

import json
from collections.abc import Sequence
from json.encoder import encode_basestring_ascii as _quoted
from typing import Any

from unodsl.engine.actions import Action
from unodsl.engine.events import Event, Zone
from unodsl.engine.faults import RuleFault
from unodsl.engine.view import Pile, View, is_counted
from unodsl.i18n import Language, Marked
from unodsl.program.model import Card, Program
from unodsl.room.places import Places
from unodsl.room.room import Room
from unodsl.room.snapshot import Countdown, Snapshot
from unodsl.room.words import Words
from unodsl.web.describing import Json

to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

_KEPT_EVENTS = 16


class States:
    """The protocol's `state` for each seat, at one moment. There is one for every socket after
    every action, so what they share is put into JSON once."""

    def __init__(self, room: Room, version: int) -> None:
        game, view = room.game, room.game.view(None)
        self._room, self._top = room, view.top
        shared = {
            "type": "state",
            "version": version,
            "color": view.color,
            "hand_sizes": view.hand_sizes,
            "waiting_on": None if game.over else game.waiting_on,
            "round": game.round,
            "scores": game.scores,
            "over": game.over,
            "winners": game.winners,
        }
        self._start = to_json(shared)[:-1]

    def of(self, seat: int | None, table: Json | None) -> str:
        view = self._room.game.view(seat)
        top = self._top or view.top
        hand = ",".join([_quoted(card.name) for card in view.hand])
        try:
            actions = () if seat is None else self._room.legal(seat)
        except RuleFault:
            # The rules cannot say what this seat may do, but the table can still be shown.
            actions = ()
        legal = ",".join([_quoted(action.text) for action in actions])
        end = f',"table":{to_json(table)}}}' if table else "}"
        return (
            f'{self._start},"seat":{"null" if seat is None else seat},"hand":[{hand}],'
            f'"top":{_quoted(top.name) if top else "null"},"legal":[{legal}]{end}'
        )


def state_in_lobby(seat: int | None, seats: int, version: int) -> Json:
    return {
        "type": "state",
        "version": version,
        "seat": seat,
        "hand": [],
        "top": None,
        "color": None,
        "hand_sizes": [0] * seats,
        "waiting_on": None,
        "legal": [],
        "round": 0,
        "scores": [0] * seats,
        "over": False,
        "winners": [],
    }


def marked(text: str) -> list[Any]:
    """Plain text, and a pair of text and colour for each part that names a colour or a card."""
    parts = (text if isinstance(text, Marked) else Marked(text)).fragments
    return [(part.text, part.color) if part.color or part.card else part.text for part in parts]


class Painter:
    """Words the snapshots of one match in one language."""

    def __init__(self, program: Program, code: str, names: Sequence[str]) -> None:
        self.words = Words(Language(code, program, titles=True), program, names, symbols=False)
        # A page draws the shapes itself.
        self.words.shapes = {}
        self._program, self._places = program, Places(program)
        kernel, variables = program.kernel, program.variables
        self._spots = {
            variables[kernel.hand].name: "hand",
            variables[kernel.draw_pile].name: "draw",
            variables[kernel.discard].name: "discard",
        }
        self._has_backs = variables[kernel.hand].backs_seen_by != "nobody"
        self._worded: dict[Event, Json] = {}
        self._has_labels = any(variable.label for variable in variables)

    def table(self, snapshot: Snapshot, now: float) -> Json:
        view, words, places = snapshot.view, self.words, self._places
        code, awaited = snapshot.prompt
        back, question, deadline = places.draw_pile_back(view), view.question, snapshot.deadline
        table = {
            "prompt": code,
            "awaited": awaited,
            "question": question and marked(words.question(question, view.seat)),
            "buttons": [self.button(b.action, b.urgent) for b in snapshot.buttons],
            "deadline": deadline and (max(deadline.end - now, 0), deadline.end - deadline.start),
            "clocks": [self._clock(clock, now) for clock in snapshot.clocks],
            "order": view.order,
            "clockwise": view.clockwise,
            "debt": self._debt(view),
            "draw": view.draw_size if places.shows_draw_pile(view) else None,
            "back": back and back.name,
            "out": view.out,
            "seats": [self._seat(view, seat) for seat in range(len(snapshot.players))],
            "log": [self.event(event, view.seat) for event in snapshot.log],
            **self._labelled(view, None),
        }
        if code in ("over", "round-over"):
            table["results"] = self.results(snapshot)
        return table

    def button(self, action: Action, urgent: bool = False) -> Json:
        words = self.words
        if action.card and action.kind != "answer":
            label = f"{words.own_text(action.word)} {words.card(action.card)}"
        else:
            label = str(words.action(action))
        if action.kind == "answer":
            label = label.removeprefix(f"{words.own_text(action.word)} ")
            label = label if action.seat is not None else label.replace("_", " ")
        is_color = isinstance(action.value, str) and action.value in self._program.colors
        return {
            "action": action.text,
            "label": label,
            "word": words.own_text(action.word),
            "kind": action.kind,
            "urgent": urgent,
            "card": action.card and action.card.name,
            "hidden": action.value if action.unseen else None,
            "seat": action.seat,
            "color": action.value if is_color else None,
        }

    def event(self, event: Event, seat: int | None) -> Json:
        """For an event of that seat's snapshot. Most are alike in all, and are worded once."""
        if len(self._worded) > _KEPT_EVENTS:
            self._worded.clear()
        if not (worded := self._worded.get(event)):
            worded = self._worded[event] = self._event(event, seat)
        return worded

    def _event(self, event: Event, seat: int | None) -> Json:
        if event.kind == "move":
            source, destination, cards = event.values(seat).values()
            return {
                "kind": "move",
                "from": self._spot(source),
                "to": self._spot(destination),
                "cards": [card.name if isinstance(card, Card) else None for card in cards],
            }
        if event.kind == "round":
            return {"kind": "round"}
        return {"kind": event.kind, "text": marked(self.words.event(event, seat))}

    def results(self, snapshot: Snapshot) -> Json:
        rounds, words = snapshot.results, self.words
        verdict = [words.round_verdict(last.round, last.winner) for last in rounds[-1:]]
        if snapshot.over:
            # The first line is the headline, which in a match of one round is who won that.
            is_one_round = len(rounds) == 1 and not snapshot.winners
            of_match = words.match_verdict(snapshot)
            verdict = [*verdict, *of_match] if is_one_round else [*of_match, *verdict]
        return {"verdict": verdict, "rounds": [result._asdict() for result in rounds]}

    def _clock(self, clock: Countdown, now: float) -> Json:
        return {
            "label": self.words.own_text(clock.label) or self.words.language.text("Time"),
            "left": clock.left_at(now),
            "runs": clock.since is not None,
        }

    def _debt(self, view: View) -> Json | None:
        if not (text := self.words.debt(view)):
            return None
        amount = view.owed if is_counted(view, self._program) else None
        return {"seat": view.debtor, "amount": amount, "text": text}

    def _seat(self, view: View, seat: int) -> Json:
        return {
            "faces": [card.name for card in self._places.face_up(view, seat)],
            "backs": [c.name for c in self._places.backs(view, seat)] if self._has_backs else (),
            **self._labelled(view, seat),
        }

    def _labelled(self, view: View, owner: int | None) -> Json:
        if not self._has_labels:
            return {}
        return {
            "facts": list(map(marked, self.words.facts(view, owner))),
            "piles": list(map(self._pile, self._places.labelled(view, owner))),
        }

    def _pile(self, pile: Pile) -> Json:
        return {
            "spot": self._spot(Zone(pile.name, pile.label, pile.owner)),
            "label": self.words.own_text(pile.label),
            "cards": [card and card.name for card in pile.cards],
        }

    def _spot(self, zone: Zone) -> str:
        """Where on a page the zone lies."""
        name = self._spots.get(zone.name) or f"zone-{zone.name}"
        return name if zone.owner is None else f"{name}:{zone.owner}"
