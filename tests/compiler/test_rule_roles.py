"""How several rules on one step combine, and how rules break down in play."""

import pytest
from support import load, write

from unodsl import RuleFault, RulesError

DECLARATIONS = """
    variables: {total: {}, nobody: {type: seat}}
    functions:
      price: {phrase: price(number level), value: 10}
    gates:
      door: {phrase: door(number key)}
    verbs:
      tell: {phrase: tell (amount), do: 'say "{amount}"'}
      bound: {phrase: bound (amount), do: 'say "{amount}"'}
      ring: {stages: [early, middle, late], usual_stage: middle, do: say "ring"}
      echo: {phrase: echo (amount), do: 'say "echo {amount}"'}
      relay: {do: echo 7}
      knock: {do: say "knock"}
      vanish: {do: say "here"}
      tick: {}
      tock: {}
      ping: {}
      pong: {}
      spin: {}
      whirl: {}
      stray: {}
    rules:
      a-cap: {adjust: tell, at_most: 20}
      b-halve: {adjust: tell, divide: 2}
      c-triple: {adjust: tell, multiply: 3}
      d-add: {adjust: tell, add: 2}
      e-small: {adjust: tell, when: amount == 1, add: 4}
      f-floor: {adjust: tell, at_least: 2}
      g-seen: {after: tell, when: amount == 20, do: say "capped"}
      least: {adjust: bound, at_least: 9}
      most: {adjust: bound, at_most: 4}

      dearer: {adjust: price, when: level > 1, add: level}
      sale: {instead: price, when: level == 3, value: 1}

      odd-keys: {allow: door, when: key % 2 == 1}
      big-keys: {allow: door, when: key > 3}
      not-five: {forbid: door, when: key == 5}

      ring-a: {after: ring, stage: late, do: say "late"}
      ring-b: {after: ring, runs_after: ring-d, do: say "b"}
      ring-c: {after: ring, do: say "c"}
      ring-d: {after: ring, do: say "d"}
      ring-e: {after: ring, stage: early, do: say "early"}
      ring-f: {before: ring, do: say "before"}

      louder: {instead: echo, do: echo amount + 1; relay}
      echoed: {after: echo, do: 'say "after {amount}"'}
      a-soft: {instead: knock, do: say "soft"}
      b-hard: {instead: knock, when: total > 0, wins_over: a-soft, do: say "hard"}
      gone: {instead: vanish}

      tick-tock: {after: tick, when: total < 3, do: total += 1; tock}
      tock-tick: {after: tock, do: 'say "{total}"; tick'}
      nobody-takes: {after: stray, do: nobody takes 1}
      ping-pong: {after: ping, do: pong}
      pong-ping: {after: pong, do: ping}
      spin-whirl: {after: spin, do: whirl}
      whirl-for-ever: {after: whirl, do: while total >= 0 do total = 1 - total}
"""

SAYINGS = {
    "tell 3": ["7"],
    "tell 1": ["10"],
    "tell -1": ["2"],
    "tell 50": ["20", "capped"],
    "bound 6": ["4"],
    'say "{each(1..3, price(it))}"': ["10, 12 and 4"],
    'say "{1..6 where door(it)}"': ["1, 3, 4 and 6"],
    "ring": ["before", "ring", "early", "c", "d", "b", "late"],
    "echo 1": ["echo 2", "echo 7", "after 7", "after 1"],
    "knock; total = 1; knock": ["soft", "hard"],
    "vanish": [],
    "tick": ["1", "2", "3"],
}
FAULTS = {
    'say "{1 / total}"': ("run-time-fault", "divides by 0"),
    'say "{1 % total}"': ("run-time-fault", "divides by 0"),
    "total = 1000000000; total += 1": ("run-time-fault", "1,000,000,000"),
    "total = 100000; total = total * -total": ("run-time-fault", "1,000,000,000"),
    'total = 2001; say "{1..total}"': ("run-time-fault", "2,000"),
    "nobody.score = 1": ("run-time-fault", "is none"),
    "turn = nobody": ("run-time-fault", "is none"),
    "stray": ("run-time-fault", "is none, by way of nobody-takes"),
    "ping": ("endless-rules", "ping-pong → pong-ping"),
    "spin": ("endless-rules", "1,000,000 steps, by way of spin-whirl → whirl-for-ever"),
    'total = 1500; say "{any(1..total where any(1..total where it < 0))}"': (
        "endless-rules",
        "1,000,000 steps",
    ),
}
SPOIL = "player takes 2; "


@pytest.fixture(scope="module")
def table(bench):
    return bench([*SAYINGS, *(SPOIL + effect for effect in FAULTS)], DECLARATIONS)


@pytest.mark.parametrize("effect", SAYINGS)
def test_rules_on_one_step_combine_by_the_laws(table, effect):
    assert table.said(effect) == SAYINGS[effect]


@pytest.mark.parametrize("effect", FAULTS)
def test_a_fault_in_play_is_explained_and_undone(table, effect):
    game = table.game()
    before = [game.view(seat) for seat in range(3)]
    with pytest.raises(RuleFault) as caught:
        game.apply(0, table.names[SPOIL + effect])
    [found] = caught.value.diagnostics
    code, words = FAULTS[effect]
    assert (found.code, words in found.message) == (code, True), found
    assert found.file.endswith("bench.yaml")
    assert [game.view(seat) for seat in range(3)] == before


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("verbs: {a: {do: b}, b: {do: a}}", "cycle"),
        ("rules: {r: {allow: match, when: player can play card}}", "cycle"),
        ("rules: {r: {forbid: draw, when: pick(1..2) == 1}}", "impure"),
        ("rules: {a: {instead: skip}, b: {instead: skip}}", "conflict"),
        ("rules: {r: {after: play, when: card == 7, do: reverse}}", "wrong-type"),
    ],
)
def test_what_has_no_meaning_is_refused_when_loading(tmp_path, text, code):
    with pytest.raises(RulesError) as caught:
        load(write(tmp_path, text))
    assert {found.code for found in caught.value.diagnostics} == {code}
