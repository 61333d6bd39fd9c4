import pytest

from unodsl.authoring.changes import add_test
from unodsl.authoring.effects import Contest, parent_of
from unodsl.authoring.staging import stage
from unodsl.authoring.trials import run_test
from unodsl.engine.game import Rules

pytestmark = pytest.mark.slow


def staged_for(draft, section, name, code):
    return stage(Rules(draft.insight.program), section, name, code, 0)


@pytest.mark.parametrize(
    "rule",
    [
        "after: play, when: card is a red 7 and card is played on a blue 7, do: next takes 2",
        "after: play, when: card is +4, do: reverse",
        "after: play, when: next has more than 10 cards, do: reverse",
        "after: play, when: player has at least 100 points, do: reverse",
        "after: play, when: play is counterclockwise, do: next takes 1",
        "forbid: play, when: card is a skip and card is their last card",
        "allow: match, when: card is a 6 and card is played on a 9",
        "allow: answer, when: card is a skip",
        "allow: out_of_turn, when: card is a 0",
        "adjust: owe, when: card is +2, add: 1",
        "after: draw, do: player gains 5 points",
        "after: win, do: player gains 5 points",
        "after: deal, do: dealer takes 1",
    ],
)
def test_the_rule_is_about_to_act_and_the_table_can_be_kept(drafted, rule):
    draft, _ = drafted(f"extends: classic\nrules:\n  ours: {{{rule}}}\n")
    tryout, acts, move = staged_for(draft, "rules", "ours", rule)
    assert acts
    before = len(tryout.steps) if move else 0
    if move:
        tryout.move(*move)
    while tryout.game.view(None).question:
        tryout.move(seat := tryout.game.waiting_on, tryout.game.legal(seat)[0].text)
    assert "ours" in [each.name for step in tryout.steps[before:] for each in step.rules]
    kept, _ = drafted(add_test(draft.source.text, tryout.as_test("Ours")))
    assert run_test(kept.library, kept.source, 0).errors == []
    without, _ = drafted(kept.source.text.replace(f"  ours: {{{rule}}}\n", ""))
    assert run_test(without.library, without.source, 0).errors != []


@pytest.mark.parametrize("edition", ["classic", "flip", "dice"])
def test_a_card_is_dealt_to_be_played(drafted, edition):
    draft, _ = drafted(f"extends: {edition}\ncards:\n  cake: {{wilds: 1, effect: reverse}}\n")
    assert staged_for(draft, "cards", "cake", "cake").move == (0, "play cake")


def test_a_rule_that_never_acts_gets_an_ordinary_table(drafted):
    rule = "after: play, when: round is 9, do: reverse"
    draft, _ = drafted(f"extends: classic\nrules:\n  ours: {{{rule}}}\n")
    staged = staged_for(draft, "rules", "ours", rule)
    assert (staged.acts, staged.tryout.game.view(None).hand_sizes) == (False, (4, 4, 4))


def test_the_effects_are_measured_against_the_parent(drafted):
    rule = "ours: {after: play, when: card is a 7, do: everyone takes 2}"
    draft, _ = drafted(f"extends: classic\nrules:\n  {rule}\n")
    contest = Contest(parent_of(draft), Rules(draft.insight.program), draft.library.offers)
    found = contest.findings(contest.play_on(contest.play_on(None, 100), 100))
    assert found == contest.findings(contest.play_on(None, 200))
    length = found["measures"]["plays"]
    assert found["parent"] == "Classic" and length["real"] and length["after"] > length["before"]
    assert [each["name"] for each in found["fired"] if each["mean"] > 1] == ["ours"]
