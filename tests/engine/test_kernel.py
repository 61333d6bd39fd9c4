"""What the core expects of the base."""

import dataclasses

import pytest
from contract import check_contract
from support import ROOT, library, load, uno, write

from unodsl.bots.batch import Batch, play_batch
from unodsl.compiler import kernel


def test_the_bundled_base_has_every_optional_name():
    program = load().program
    found = dataclasses.asdict(program.kernel)
    assert [name for name, value in found.items() if value is None] == [
        "face",
        "face_down",
        "turns",
        "names",
    ]
    assert program.actions[program.kernel.draw].name == "draw"
    assert program.kernel.paid_in_cards in dict(program.words)["payment"]
    assert load(settings={kernel.SHOW_SYMBOLS: True}).program.kernel.show_symbols
    declared = {(each.section, each.name): each for each in program.declarations}
    rules = {("rules", rule.name) for rule in program.rules}
    assert {*kernel.LESSON, *(("verbs", v) for v in kernel.SCORING_VERBS)} <= {*declared, *rules}
    assert kernel.VERDICT_STAGE in declared["verbs", kernel.SCORING_VERBS[0]].stages


@pytest.mark.slow
def test_a_base_of_ones_own_can_do_without_them(tmp_path):
    text = (ROOT / "rulesets" / "base.yaml").read_text(encoding="utf-8")
    for name in ("phase", "drew_on", "paid_in", "show_symbols"):
        text = text.replace(name, f"my_{name}")
    text += "\nuse: [winner-takes-all]\ncolors: [red, blue]\ncards: {1..9: {per_color: 2}}\n"
    path = write(
        tmp_path, text.replace("\nvariables:\n", "\nvariables:\n  phase: {seen_by: everyone}\n")
    )
    rules = load(path)
    found = rules.program.kernel
    assert (found.phase, found.drew_on, found.debt_paid_in) == (None, None, None)
    check_contract(rules, players=2, actions=30)
    assert play_batch(rules, library().offers, Batch(("expert", "casual"), 1, 0, 3)).rounds == 3
    table = uno("play", "--rules", path, "--plain", "--humans", 0, "--players", 2, "--rounds", 1)
    assert table.returncode == 0, table.stderr
