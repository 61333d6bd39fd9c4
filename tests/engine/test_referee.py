import ast
import hashlib
import random
from collections import Counter

import pytest
from support import ROOT, load

import unodsl
from unodsl.bots.driver import bot_seed
from unodsl.engine.referee import Referee
from unodsl.program import rng


def play_on(game, until, seed=0):
    chance = random.Random(seed)
    while not until(game):
        legal = game.legal(game.waiting_on)
        game.apply(game.waiting_on, chance.choice([a for a in legal if a.card] or legal))
    return game


def imports(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    return [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]


def test_no_module_imports_a_private_name():
    # Ruff's rule looks only at imports from other top-level packages.
    names = [
        alias.name
        for path in (ROOT / "unodsl").rglob("*.py")
        for node in imports(path)
        for alias in node.names
    ]
    assert [name for name in names if name.startswith("_") and not name.endswith("__")] == []


def test_no_observer_hears_of_a_quiet_copy():
    rules, heard = load(), []
    rules.observers = [heard.append]
    game = rules.new_game(3, seed=1)
    referee, seat = Referee(game), game.waiting_on
    referee.quiet_copy().apply(seat, "draw")
    assert play_on(referee.until_round_end(), lambda game: game.over).round == 1
    assert [str(action) for action in referee.meaning(seat, "d")] == ["draw"]
    assert heard == list(game.opening)
    assert game.apply(seat, "draw") == heard[len(game.opening) :] != []


@pytest.mark.parametrize("seed", [0, -1, 1 << 64, (1 << 192) - 1, 1 << 300])
def test_an_ordinary_seed_of_any_size_keeps_its_game(seed):
    rules = load()
    game = rules.new_game(3, seed)
    assert Referee(game).generator == "lcg64"
    assert game.view(0) == rules.new_game(3, seed % (1 << 64)).view(0)


def test_a_game_with_no_seed_has_a_secret_one_that_replays_it(tmp_path):
    rules = load()
    game = play_on(rules.new_game(3), lambda game: game.round == 2)
    assert Referee(game).generator == "blake2b"
    assert (game.seed ^ rules.new_game(3).seed).bit_length() > 90
    again = rules.new_game(3, int(str(game.seed)))
    for seat, text in game.history:
        again.apply(seat, text)
    game.save(tmp_path / "game.json")
    assert again.view(0) == game.view(0) == unodsl.resume(tmp_path / "game.json").view(0)


SECRET = rng.secret_seed() >> 128 << 128 | 12345


def test_every_bit_of_the_secret_counts_for_cards_and_for_bots():
    seeds = [SECRET, *(SECRET ^ 1 << bit for bit in range(128))]
    assert len({tuple(rng.shuffled(rng.first_state(seed), range(30))[1]) for seed in seeds}) == 129
    assert len({bot_seed(seed, 0) for seed in seeds}) == 129


def test_the_keyed_generator_is_the_one_that_saved_games_rely_on():
    def digest(purpose, counter, size):
        made = hashlib.blake2b(
            counter.to_bytes(8), key=(12345).to_bytes(16), person=purpose, digest_size=size
        )
        return int.from_bytes(made.digest())

    assert SECRET >> 128 == 0x9B1A6E2B5EC2E7D1
    assert bot_seed(SECRET, 1) == digest(b"streams", 3, 8)
    state = rng.first_state(SECRET)
    assert rng.below(state + 7, 1000) == (state + 8, digest(b"cards", 7, 64) % 1000)
    number, cards = digest(b"cards", 0, 64) % 24, list("abcd")
    for place, other in ((3, number % 4), (2, number // 4 % 3), (1, number // 12)):
        cards[place], cards[other] = cards[other], cards[place]
    assert rng.shuffled(state, "abcd") == (state + 1, cards)


def test_the_keyed_generator_has_no_bias():
    state, orders, low = rng.first_state(SECRET), Counter(), 0
    # Taking 512 bits modulo this bound would land in its first two thirds 3 times in 4.
    bound = 3 << 509
    for _ in range(4800):
        state, order = rng.shuffled(state, "abcd")
        state, number = rng.below(state, bound)
        orders["".join(order)] += 1
        low += number < 2 << 509
    assert len(orders) == 24 and 150 < min(orders.values()) <= max(orders.values()) < 250
    assert abs(low / 4800 - 2 / 3) < 0.025
