"""Sets up tables, and finds moments in their games."""

from functools import cache

from support import ROOT, library, load

from unodsl.terminal.driver import TableDriver
from unodsl.terminal.seating import seat_players

EDITIONS = sorted({path.stem for path in (ROOT / "rulesets").glob("*.yaml")} - {"base", "classic"})

KNOWN_DEAL = str(ROOT / "tests" / "terminal" / "known-deal.yaml")


@cache
def rules_for(name="classic", *use, **settings):
    return load(name, use, (), settings)


def table(rules=None, players=None, humans=1, bots=(), seed=3, rounds=1, **likings):
    rules = rules or rules_for(KNOWN_DEAL)
    seating = seat_players(rules, players, humans, bots).changed(**likings)
    game = rules.new_game(seating.players, seed, rounds=rounds)
    return TableDriver(game, seating, library().offers)


def step(driver):
    """People take every chance, and otherwise follow the hint."""
    if driver.opportunities:
        seat, action = driver.opportunities[0]
        return driver.act(seat, str(action))
    if driver.intent:
        return driver.let_bot_act()
    return driver.act(driver.person_due, str(driver.hint(driver.person_due)))


def table_where(condition, rules=None, **options):
    """The first moment, of the first seed, at which the condition holds."""
    for seed in range(200):
        driver = table(rules or rules_for(), seed=seed, **options)
        while not driver.game.over:
            if condition(driver):
                return driver
            step(driver)
    raise AssertionError("no seed led to such a moment")


def chance_to(word):
    def condition(driver):
        return driver.intent and [action.word for _, action in driver.fresh] == [word]

    return condition


def own_turn(driver):
    return driver.person_due is not None and not driver.intent and not driver.question
