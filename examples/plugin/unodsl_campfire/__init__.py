"""Three variants for unodsl. Their rules are the YAML files here, and two call Python."""

from collections.abc import Callable
from pathlib import Path

import unodsl

CANDIDATES = 3


def start_card_choice(table: unodsl.Table, dealer: int) -> unodsl.Card | None:
    from_the_top = reversed(table.get("draw_pile"))
    numbers: list[unodsl.Card] = [card for card in from_the_top if card.number is not None]
    return table.ask(dealer, numbers[:CANDIDATES], "Pick the start card") if numbers else None


def bank_or_gamble(table: unodsl.Table, winner: int, points: int) -> None:
    # This runs again from the top once the question is answered, so it keeps nothing of its own
    # and tosses the game's coin: a saved game then always comes out the same.
    prompt = f"Bank {points} points, or gamble for double or nothing?"
    if table.ask(winner, ["bank", "gamble"], prompt) == "gamble":
        lucky = table.random(2) == 1
        table.say("Heads: double!" if lucky else "Tails: nothing.")
        points = 2 * points if lucky else 0
    table.do("score_points", player=winner, amount=points)


@unodsl.hookimpl
def register_variants(register: Callable[..., None]) -> None:
    for name in ("rising-stack", "dealers-pick", "bank-or-gamble"):
        register(name, Path(__file__).with_name(f"{name}.yaml"))


@unodsl.hookimpl
def register_functions(register: Callable[..., None]) -> None:
    register("start_card_choice(player)", start_card_choice, returns="card", acts=True)


@unodsl.hookimpl
def register_verbs(register: Callable[..., None]) -> None:
    register("(player) may gamble (amount)", bank_or_gamble)
