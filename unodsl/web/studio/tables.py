"""A trial table as the page draws it, with every hand open."""

import re

from unodsl.authoring.tryout import Step, Tryout
from unodsl.i18n import Language
from unodsl.program.model import Rule
from unodsl.room.words import Words
from unodsl.rulebook.bookkeeping import bookkeeping_rules
from unodsl.web.describing import Json


def table_json(tryout: Tryout, code: str) -> Json:
    game, program = tryout.game, tryout.rules.program
    language, view = Language(code, program, titles=True), game.view(None)
    names = [str(language.text("Player {n}", n=seat + 1)) for seat in range(game.players)]
    words = Words(language, program, names, False)
    bookkeeping = bookkeeping_rules(program)
    question = view.question and words.question(view.question, game.waiting_on)
    facts = [words.direction(view), words.debt(view), *words.facts(view, None)]
    return {
        "scenario": tryout.scenario,
        "top": view.top and view.top.name,
        "color": view.color,
        "facts": [str(fact) for fact in facts if fact],
        "question": question and str(question),
        "waiting_on": None if game.over else game.waiting_on,
        "seats": [_seat(tryout, seat, words) for seat in range(game.players)],
        "steps": [_step(step, words, bookkeeping) for step in tryout.steps],
    }


def _seat(tryout: Tryout, seat: int, words: Words) -> Json:
    game = tryout.game
    legal = game.legal(seat)
    hand = [(card.name, tryout.playing(seat, card)) for card in tryout.hand(seat)]
    on_cards, allowed = {action for _, action in hand}, {action.text for action in legal}
    return {
        "name": words.names[seat],
        "score": game.scores[seat],
        "facts": list(map(str, words.facts(game.view(seat), seat))),
        "hand": [{"card": card, "action": text, "fits": text in allowed} for card, text in hand],
        "actions": [
            {"action": action.text, "label": str(words.action(action))}
            for action in legal
            if action.text not in on_cards
        ],
    }


def _step(step: Step, words: Words, bookkeeping: frozenset[str]) -> Json:
    told = (words.event(e, step.seat) for e in step.events if e.kind in ("say", "announce", "show"))
    # A refusal ends in the id of its rule, which is shown by name beside it.
    refusal = [re.sub(r" \[[\w:-]+\]", "", words.refusal(step.refusal))] if step.refusal else []
    rules = {r.name: r for r in step.rules if not r.in_base and r.name not in bookkeeping}
    return {
        "is_refused": bool(step.refusal),
        "lines": [str(line) for line in (*told, *refusal)],
        "rules": [_rule(rule, words) for rule in rules.values()],
    }


def _rule(rule: Rule, words: Words) -> Json:
    return {
        "name": rule.name,
        "is_card": rule.role == "effect",
        "is_own": not rule.span.source.is_installed,
        "about": words.own_text(rule.about),
    }
