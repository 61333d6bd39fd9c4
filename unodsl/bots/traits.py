"""Gathers what the thinking bots know of some rules, and makes room for what they will see."""

from collections import Counter
from dataclasses import fields
from typing import Any

from unodsl.bots.cues import COPIES_KEPT
from unodsl.bots.guesses import guess_room
from unodsl.bots.observation import ABSENT, Observation, Traits
from unodsl.bots.trials import Trials
from unodsl.bots.vocabulary import vocabulary_of
from unodsl.engine.game import Rules
from unodsl.engine.machine import Machine
from unodsl.program.model import Program

_MOST_POINTS = 50


def traits_of(rules: Rules, players: int) -> Traits:
    """Worked out once for each size of table."""
    compiled = rules.compiled
    return compiled.remembered(
        ("traits", players), lambda: _find_traits(compiled.machine("tallied"), players)
    )


def blank_observation(t: Traits, program: Program) -> Observation:
    """The lists of the options are left empty."""
    cues = t.kinds * (1 + COPIES_KEPT) + t.colors + t.gauges + 2
    lengths = {
        "hand pile open_cards": len(program.pieces),
        "seats sizes lacks partners shown first_shown last_size last_lack named honesty": t.players,
        "possible": t.players * (t.colors + 1),
        "own_color unseen_color unseen_harm recent_color": t.colors + 1,
        "own_kind unseen_kind": t.kinds,
        "sorts values topics best": 0,
        "guesses": guess_room(program),
        "cues strengths": cues,
    }
    blank: dict[str, Any] = {field.name: 0 for field in fields(Observation)}
    blank |= {name: [0] * length for names, length in lengths.items() for name in names.split()}
    return Observation(**blank)


def _find_traits(machine: Machine, players: int) -> Traits:
    program, trials = machine.program, Trials(machine, players)
    kernel, faces = program.kernel, range(len(program.faces))
    colors, kinds = len(program.colors), [kind.name for kind in program.kinds]
    tried, wild = [trials.effects(face) for face in faces], list(map(trials.is_wild, faces))
    printed = [program.colors.index(card.color) if card.color else colors for card in program.faces]
    color = [colors if wild[face] else printed[face] for face in faces]
    kind = [kinds.index(card.kind) for card in program.faces]
    main = [piece for piece in program.pieces if piece.home == kernel.draw_pile]
    by_color = Counter(hue for piece in main for hue in {color[face] for face in piece.faces})
    by_kind = Counter(sort for piece in main for sort in {kind[face] for face in piece.faces})
    copies = Counter(face for piece in main for face in set(piece.faces))
    harmful = Counter(color[face] for face in copies.elements() if tried[face].harm)
    challenges = [trials.challenges(face) if tried[face].harm else set() for face in faces]
    aiming = {action.run for action in program.actions if action.takes == "seat"}
    allied, (scoring, goal) = trials.allied(), trials.scoring()
    vocabulary = vocabulary_of(program)

    def public(variable: int | None) -> int:
        is_seen = variable is not None and program.variables[variable].seen_by == "everyone"
        return variable if is_seen and variable is not None else ABSENT

    return Traits(
        players=players,
        colors=colors,
        kinds=len(kinds),
        cards=len(main),
        color=color,
        leaves=[colors if wild[face] and tried[face].names else printed[face] for face in faces],
        kind=kind,
        wild=list(map(int, wild)),
        points=[max(0, min(card.points, _MOST_POINTS)) for card in program.faces],
        harm=[each.harm for each in tried],
        skips=[each.skips for each in tried],
        stops=[max(each.harm, each.skips) for each in tried],
        reverses=[each.reverses for each in tried],
        sheds=[each.sheds for each in tried],
        swaps=[each.swaps for each in tried],
        wins=[int(trials.wins(face)) for face in faces],
        doubted=[int(bool(moves)) for moves in challenges],
        copies=[copies[face] for face in faces],
        color_copies=[by_color[hue] for hue in range(colors + 1)],
        kind_copies=[by_kind[sort] for sort in range(len(kinds))],
        harm_copies=[harmful[hue] for hue in range(colors + 1)],
        draws_one=trials.draws_one(),
        doubts=_marked(set().union(*challenges), len(program.procedures)),
        aims=_marked(aiming, len(program.procedures)),
        allied=allied,
        has_teams=any(allied),
        scoring=scoring,
        goal=goal,
        shows_hands=kernel.seen not in machine.plan.constants
        or program.variables[kernel.hand].seen_by not in ("owner", "nobody"),
        hand=kernel.hand,
        discard=kernel.discard,
        in_force=kernel.color,
        debt_seat=kernel.debt_seat,
        debt_amount=kernel.debt_amount,
        clockwise=kernel.clockwise,
        out=kernel.out,
        round=kernel.round,
        score=kernel.score,
        phase=public(kernel.phase),
        drew_on=public(kernel.drew_on),
        plugins_topic=program.plugins_topic,
        gauges=len(vocabulary.gauge_sort),
        **{name: value for name, value in vars(vocabulary).items() if name != "names"},
    )


def _marked(places: set[int], length: int) -> list[int]:
    return [int(place in places) for place in range(length)]
