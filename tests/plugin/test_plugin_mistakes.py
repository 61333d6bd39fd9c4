import pytest
from support import write

import unodsl

RULES = "extends: classic\nrules: {slip: {after: deal, do: slip}}\n"


def plugin(tmp_path, body):
    text = f"""
        import unodsl

        def slip(table):
            {body}

        @unodsl.hookimpl
        def register_verbs(register):
            register("slip", slip)
    """
    return write(tmp_path, text, "mine.py")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('table.ask(0, "Pay?", ["a", "b"])', "a list of options, and then the prompt"),
        ('table.do("take", seat=0)', "take takes player, amount, cause, not seat"),
        ('table.get("hand")', "say whose with `of`"),
        ("None.points", "no attribute 'points'"),
    ],
)
@pytest.mark.sampled(2)
def test_a_slip_names_its_cause_and_its_line(tmp_path, body, cause):
    rules = unodsl.load(write(tmp_path, RULES), plugins=plugin(tmp_path, body))
    with pytest.raises(unodsl.RuleFault, match=rf"{cause}.*\(mine\.py:4\)"):
        rules.new_game(2, seed=0)


def test_a_hook_without_its_decorator_is_refused(tmp_path):
    path = write(tmp_path, "def register_bots(register): pass", "mine.py")
    with pytest.raises(unodsl.UnoError, match=r"register_bots needs @unodsl\.hookimpl"):
        unodsl.load(plugins=[path])
