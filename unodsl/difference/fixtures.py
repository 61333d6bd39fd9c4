"""What can differ before anybody moves: the deck, the table sizes, what is seen, and the clocks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from unodsl.difference.outcomes import listed
from unodsl.difference.pairing import Pair
from unodsl.engine.game import Rules
from unodsl.engine.referee import Referee
from unodsl.names import runs, seat_name
from unodsl.search.cases import Case, attempt, reworded


class Fixture(NamedTuple):
    """A difference that needs no search. `tests` are tried in turn, for one that shows it."""

    title: str
    new: str
    old: str
    tests: list[Case]


def plain_table(rules: Rules, players: int, first: list[str] | None = None) -> Case:
    """Two of the plainest cards for each seat, or for p1 those that are `first`."""
    program = rules.program
    cards = sorted(rules.deck, key=lambda card: (card.number is None, card.wild))
    cards = [card for card in cards if card.name not in (first or ())] or cards
    wanted = next((face.color for face in program.faces if [face.name] == first), None)
    top = next((card for card in cards if wanted and card.color == wanted), cards[0])
    cards.remove(top)
    names = [card.name for card in cards]
    hands = {seat_name(seat): names[2 * seat : 2 * seat + 2] for seat in range(players)}
    hands["p1"] = [*(first or ()), *hands["p1"]]
    color = {"color": program.colors[0]} if top.wild and program.colors else {}
    return {"hands": hands, "top": top.name, **color, "steps": []}


def tables(pair: Pair) -> Iterator[Fixture]:
    new, old = pair.whole
    if new.table_sizes == old.table_sizes:
        return
    tests = [
        {**plain_table(new, players), "steps": [{"expect": {"blocked": "no"}}]}
        if players in new.table_sizes
        else {"hands": {seat_name(seat): [] for seat in range(players)}, "refused": "players"}
        for players in sorted({*new.table_sizes} ^ {*old.table_sizes})
    ]
    words = (f"{listed(runs(each.table_sizes, ' to '))} players can play" for each in pair.whole)
    yield Fixture("The number of players", next(words), next(words), tests)


def decks(pair: Pair) -> Iterator[Fixture]:
    new, (ours, theirs) = pair.whole[0], pair.cards
    if ours == theirs or not new.table_sizes:
        return
    players, tests = new.table_sizes[0], []
    for name, copies in sorted((ours - theirs).items(), key=lambda each: theirs[each[0]])[:3]:
        table = plain_table(new, players, [name] * (theirs[name] + min(copies, 1)))
        tests.append({**table, "steps": [{"expect": {"blocked": "no"}}]})
    if game := attempt(new, table := plain_table(new, players)).game:
        size = {"draw_size": str(game.view(None).draw_size)}
        tests.insert(0, {**table, "steps": [{"expect": size}]})
    yield Fixture("The deck", _surplus(ours, theirs), _surplus(theirs, ours), tests)


def _surplus(own: Counter[str], other: Counter[str]) -> str:
    more = [f"{name} ×{own[name]}" for name in own - other]
    return f"it has {own.total()} cards" + (f", with {listed(more)}" if more else "")


def new_cards(pair: Pair) -> Iterator[Case]:
    """A play of each card with an effect of which the old deck has none."""
    new, old = pair.whole
    known = {pair.to_new(face.kind) for face in old.deck}
    effects = {rule.name for rule in new.program.rules if rule.role == "effect"}
    for kind, card in {card.kind: card for card in reversed(new.deck)}.items():
        if kind in effects and kind not in known and new.table_sizes:
            players = next((n for n in new.table_sizes if n >= 3), new.table_sizes[0])
            case = {**plain_table(new, players, [card.name]), "steps": [f"p1 play {card}"]}
            for _ in range(6):
                game = attempt(new, case).game
                if game and Referee(game).question:
                    answer = f"{seat_name(game.waiting_on)} {game.legal(game.waiting_on)[0]}"
                    case["steps"].append(answer)
            yield case


def at_rest(pair: Pair, sizes: Sequence[int]) -> Iterator[tuple[Case, list[str] | None]]:
    """Tables at which nobody moves, at once and until a clock runs out, with what to look at."""
    case = plain_table(pair.new, sizes[0])
    yield case, ["sees"]
    yield from ((plain_table(pair.new, players), ["order"]) for players in sizes if players == 4)
    games = attempt(pair.new, case).game, attempt(pair.old, reworded(case, pair.to_old)).game
    ours, theirs = ({s for *_, s in Referee(game).clocks()} if game else set() for game in games)
    for seconds in sorted(ours ^ theirs)[:1]:
        yield {**case, "steps": [f"wait {seconds}"]}, None
