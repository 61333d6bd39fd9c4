"""What the last step of a case comes to under one ruleset: as data, in words, and as a check."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from unodsl.diagnostics import RulesError
from unodsl.difference.lockstep import shown
from unodsl.engine.game import Game
from unodsl.engine.referee import Referee
from unodsl.engine.refusals import IllegalAction
from unodsl.names import seat_name
from unodsl.program.code import NONE
from unodsl.scenarios.expectations import Expectations
from unodsl.scenarios.variables import SEATING_ORDER
from unodsl.search.cases import Trial, reworded

# By aspect, each value as `expect` would give it.
Outcome = dict[str, Any]

_MOST_CARDS_NAMED, _MOST_EVENTS = 6, 5
_VARIABLES = {"debtor": "debt.seat", "order": SEATING_ORDER}


def outcome_of(trial: Trial, named: Callable[[str], str] = str) -> Outcome:
    if trial.error or not trial.game:
        is_refused = isinstance(trial.error, IllegalAction)
        return {"legal": "no" if is_refused else "yes", "fault": "no" if is_refused else "yes"}
    told = sorted(shown(trial.events, trial.game.players))
    by_seat = {seat_name(s): [card for seat, card in told if seat == s] for s, _ in told}
    return {
        "legal": "yes",
        "fault": "no",
        **table_of(trial.game, named),
        "told": _sorted(by_seat, named),
    }


def table_of(game: Game, named: Callable[[str], str] = str) -> Outcome:
    referee, program, view = Referee(game), game.rules.program, game.view(None)
    kernel, seats = program.kernel, list(map(seat_name, range(game.players)))
    value = Expectations(game, ()).value
    if question := referee.question:
        return {"turn": seat_name(question.asked[0])}

    def seat_in(variable: int) -> str:
        seat = referee.layout.read(referee.state, variable)
        return "none" if seat == NONE else seats[seat]

    hands = {seat: list(map(str, value(kernel.hand, at))) for at, seat in enumerate(seats)}
    facts: Outcome = {
        "hands": _sorted(hands, named),
        "scores": dict(zip(seats, map(str, game.scores), strict=True)),
        "round_winner": seat_in(kernel.round_winner) if game.over else "",
        "winners": [seats[seat] for seat in game.winners],
        "losers": [seats[seat] for seat in game.losers],
    }
    if game.over:
        return facts | {"turn": "none"}
    zones, sees = {}, {}
    for zone, owner, _ in referee.layout.zones(referee.state):
        name = program.variables[zone].name
        place = name if owner is None else f"{seats[owner]}.{name}"
        if zone not in (kernel.hand, kernel.draw_pile, kernel.discard):
            zones[place] = list(map(str, value(zone, owner)))
        for at, seat in enumerate(seats):
            piles = (p for p in game.view(at).piles if (p.name, p.owner) == (name, owner))
            seen = [str(card) for pile in piles for card in pile.cards if card]
            sees[f"{seat} {place}"] = seen
    return facts | {
        "top": named(str(view.top or "none")),
        "color": named(view.color or "none"),
        "turn": seats[view.turn],
        "direction": "clockwise" if view.clockwise else "counterclockwise",
        "owed": str(view.owed),
        "debtor": seat_in(kernel.debt_seat),
        "out": [seats[seat] for seat in view.out],
        "draw_size": str(view.draw_size),
        "order": [seats[seat] for seat in referee.layout.order(referee.state)],
        "zones": _sorted(zones, named),
        "sees": _sorted(sees, named),
    }


def _sorted(cards: dict[str, list[str]], named: Callable[[str], str]) -> dict[str, list[str]]:
    return {key: sorted(reworded(names, named)) for key, names in cards.items()}


def differing(new: Outcome, old: Outcome) -> list[str]:
    """The aspects that differ, less those that only follow from another."""
    found = [aspect for aspect in new if aspect in old and _keys(aspect, new, old)]
    is_stirred = {"hands", "zones", "top", "draw_size"}.intersection(found)
    implied = {"sees"} if is_stirred else set()
    implied |= {"turn"} if "round_winner" in found else set()
    implied |= {"draw_size"} if "hands" in found else set()
    implied |= {"debtor"} if "owed" in found and "0" in (new["owed"], old["owed"]) else set()
    implied |= {"told"} if "hands" in found or "round_winner" in found else set()
    return [aspect for aspect in found if aspect not in implied]


def _keys(aspect: str, new: Outcome, old: Outcome) -> list[str]:
    """Where an aspect differs: the seats or places, or for a single value its own name."""
    ours, theirs = new[aspect], old[aspect]
    if not isinstance(ours, dict):
        return [aspect] if ours != theirs else []
    keys = {**ours, **theirs} if aspect == "told" else [key for key in ours if key in theirs]
    return [key for key in keys if ours.get(key) != theirs.get(key)]


def expectation(aspects: Collection[str], new: Outcome, old: Outcome) -> dict[str, Any]:
    """What `new` has, where `old` differs from it."""
    expect: dict[str, Any] = {}
    for aspect in (each for each in aspects if each in new and each not in ("legal", "fault")):
        value, keys = new[aspect], _keys(aspect, new, old) if aspect in old else []
        if aspect == "hands":
            for seat in keys:
                if len(value[seat]) == len(old[aspect][seat]):
                    expect.setdefault("hands", {})[seat] = value[seat]
                else:
                    expect.setdefault("sizes", {})[seat] = str(len(value[seat]))
        elif aspect == "sees":
            for seat, place in (key.split() for key in keys[:1]):
                expect["sees"] = {seat: {place: value[f"{seat} {place}"]}}
        elif aspect == "told":
            for seat in keys[:1]:
                ours, theirs = set(value.get(seat, ())), set(old[aspect].get(seat, ()))
                key = "told" if ours - theirs else "not_told"
                expect[key] = {seat: sorted(ours - theirs or theirs - ours)}
        elif aspect in _VARIABLES:
            expect.setdefault("variables", {})[_VARIABLES[aspect]] = value
        elif aspect == "round_winner" and "" in (value, old.get(aspect)):
            expect["turn"] = new["turn"]
        elif keys:
            expect[aspect] = {k: value[k] for k in keys} if isinstance(value, dict) else value
    return expect


def in_words(trial: Trial, aspects: Collection[str], own: Outcome, other: Outcome) -> str:
    """What happens under one ruleset, as far as it differs from what does under the other."""
    if isinstance(trial.error, RulesError):
        return f"the rules break down: {trial.error.diagnostics[0].message}"
    if trial.error:
        return f"that is refused: {str(trial.error).removesuffix('.')}"
    if "legal" in aspects or "fault" in aspects:
        events = [str(event) for event in trial.events[:_MOST_EVENTS]]
        if trial.before and (answered := Referee(trial.before).question):
            events.insert(0, f"it answers “{answered.prompt}”")
        return f"that is allowed: {'; '.join(events)}" if events else "that is allowed"
    before = table_of(trial.before).get("hands", {}) if trial.before else {}
    phrases = (p for a in aspects if a in own for p in _phrases(a, own, other, before))
    words = list(dict.fromkeys(phrases))
    question = trial.game and Referee(trial.game).question
    asked = [f"{own['turn']} is asked: {question.prompt}"] if question else []
    return "; ".join(asked or words[:8])


def _phrases(aspect: str, own: Outcome, other: Outcome, before: Outcome) -> Iterator[str]:
    value = own[aspect]
    for key in _keys(aspect, own, other) if aspect in other else ():
        match aspect:
            case "hands":
                yield _change_of_hand(key, before.get(key), value[key])
            case "scores":
                yield f"{key} has {value[key]} point{'s' * (value[key] != '1')}"
            case "zones":
                yield f"{key} holds {listed(value[key])}"
            case "sees":
                seat, place = key.split()
                yield f"{seat} sees {listed(value[key])} in {place}"
            case "told":
                yield f"{key} is shown {listed(value.get(key, []))}"
            case "round_winner":
                ends = {"": "the round goes on", "none": "the round is blocked"}
                yield ends.get(value, f"{value} wins the round")
            case "winners":
                yield f"the match is won by {listed(value)}" if value else "the match goes on"
            case "losers":
                yield f"the match is lost by {listed(value) if value else 'nobody'}"
            case "out":
                yield f"out of the round: {listed(value) if value else 'nobody'}"
            case "owed" | "debtor":
                is_open = own["debtor"] != "none"
                yield f"{own['debtor']} owes {own['owed']}" if is_open else "nothing is owed"
            case "turn" if value == "none":
                yield "the round is over, and nobody is asked anything"
            case "order":
                yield f"the seating order is {', '.join(value)}"
            case _:
                yield _PLAIN[aspect].format(value)


_PLAIN = {
    "top": "the top card is {}",
    "color": "the colour is {}",
    "turn": "it is {}'s turn",
    "direction": "play runs {}",
    "draw_size": "{} cards are left to draw",
}


def _change_of_hand(seat: str, before: list[str] | None, now: list[str]) -> str:
    size = f"{len(now)} card{'s' * (len(now) != 1)}"
    if len(now) <= _MOST_CARDS_NAMED:
        return f"{seat} holds {listed(now)}"
    gained = list(now)
    for card in before or ():
        if card in gained:
            gained.remove(card)
    is_telling = before is not None and 0 < len(gained) <= _MOST_CARDS_NAMED
    return (
        f"{seat} gets {listed(gained)}, and holds {size}" if is_telling else f"{seat} holds {size}"
    )


def listed(items: Collection[str], most: int = 12) -> str:
    names = list(items)
    if len(names) > most:
        names[most - 2 :] = [f"{len(names) - most + 2} more"]
    *rest, last = names or ["nothing"]
    return f"{', '.join(rest)} and {last}" if rest else last
