"""Measures the bots, on a seed that training never uses. It needs the native back end.

    python benchmarks/strength.py bots|together|advice|rules|time [ROUNDS]

Each figure is one bot's share of the rounds, with the seats rotated.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import replace

import unodsl
from unodsl.bots.batch import Batch, play_batch
from unodsl.bots.features import Features
from unodsl.bots.network import FEATURES, Style, weighted_sum
from unodsl.bots.styles import STYLES
from unodsl.plugin.discovery import discover
from unodsl.simulation import native

SEED = 1
PLAYERS = (2, 4)
OTHER_RULES = (
    "official",
    "modern",
    "flip",
    "no-mercy",
    "attack",
    "all-wild",
    "spin",
    "dare",
    "wild-jackpot",
    "roboto",
    "h2o",
    "super-mario",
    "dice",
    "flex",
    "classic+seven-zero+jump-in",
    "classic+draw-until-playable+same-rank-sets",
    "classic+discard-all-card+skip-everyone-card+swap-hands-card",
)


def prepare(terms: str) -> native.NativeRunner:
    ruleset, *variants = terms.split("+")
    return native.prepare(unodsl.load(ruleset, use=variants), ["expert"])


def shares(runner: native.NativeRunner, bot: str, opponent: str, rounds: int) -> list[str]:
    return [
        share(runner, Batch((bot, *[opponent] * (players - 1)), SEED, 0, rounds))
        for players in PLAYERS
    ]


def share(runner: native.NativeRunner, batch: Batch) -> str:
    """Of the first bot, at all its seats."""
    if len(batch.bots) not in runner.rules.table_sizes:
        return ""
    totals = runner.play(batch)
    wins = totals.match_wins_by_place if batch.matches else totals.wins_by_place
    own = sum(wins[place] for place, bot in enumerate(batch.bots) if bot == batch.bots[0])
    return f"{own / batch.count:.1%}"


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def bots(rounds: int = 200_000) -> None:
    runner = prepare("classic")
    row("Bot", "Opponents", "Against one", "Against three")
    for bot in ("chaos", "casual", "traditional", "expert"):
        row(f"`{bot}`", "`random`", *shares(runner, bot, "random", rounds))
    for opponent in ("casual", "traditional"):
        row("`expert`", f"`{opponent}`", *shares(runner, "expert", opponent, rounds))
    runner.styles["expert"] = Style(*(replace(half, hoards=False) for half in STYLES["expert"]))
    row("`expert`, never holding back", "`random`", *shares(runner, "expert", "random", rounds))


def together(rounds: int = 100_000) -> None:
    row("Rules", "Bots", "Share of `expert`")
    teams = Batch(("expert", "traditional") * 2, SEED, 0, rounds)
    row("`partners`", "Two against two `traditional`", share(prepare("classic+partners"), teams))
    duel = Batch(("expert", "traditional"), SEED, 0, rounds // 4)
    row("`open-hands`", "Against one `traditional`", share(prepare("classic+open-hands"), duel))
    matches = replace(duel, count=rounds // 40, matches=True)
    row("Whole matches", "Against one `traditional`", share(prepare("classic"), matches))


def advice(rounds: int = 200_000) -> None:
    whole = STYLES["traditional"].crowd
    all_parts = Features(*(row[0] for row in whole.rows[: len(FEATURES)]))
    naming = Features(names_own=all_parts.names_own)
    parts = {
        "Only names its longest colour": weighted_sum(naming),
        "That, and saves wilds": weighted_sum(replace(naming, wild=all_parts.wild)),
        "That, and saves wilds and action cards": weighted_sum(replace(all_parts, keeps_pair=0)),
        "That, and saves wilds and keeps a pair": weighted_sum(
            replace(all_parts, harm=0, skip=0, reverse=0)
        ),
        "All the advice": whole,
        "All, but misses one call or catch in four": replace(whole, lapses=25),
    }
    runner = prepare("classic")
    row("The bot", "Against one", "Against three")
    for label, weights in parts.items():
        runner.styles["traditional"] = Style(weights, weights, weights)
        row(label, *shares(runner, "traditional", "random", rounds))


def rules(rounds: int = 10_000) -> None:
    row("Rules", "`expert` against one", "against three", "`casual` against one", "against three")
    for terms in OTHER_RULES:
        runner = prepare(terms)
        found = (shares(runner, bot, "random", rounds) for bot in ("expert", "casual"))
        row(f"`{terms}`", *(share for pair in found for share in pair))


def python_time(rounds: int = 200) -> None:
    classic, offers = unodsl.load("classic"), discover()
    for players in PLAYERS:
        batch = Batch(("expert", *["random"] * (players - 1)), SEED, 0, rounds)
        play_batch(classic, offers, replace(batch, count=1))
        start = time.process_time()
        play_batch(classic, offers, batch)
        print(f"{players} players: {(time.process_time() - start) / rounds * 1000:.1f} ms a round")


TASKS: dict[str, Callable[..., None]] = {
    "bots": bots,
    "together": together,
    "advice": advice,
    "rules": rules,
    "time": python_time,
}

if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    TASKS[sys.argv[1]](*map(int, sys.argv[2:]))
