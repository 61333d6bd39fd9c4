"""The random-play contract notices the faults that it is there for."""

import pytest
from contract import check_contract
from support import load, write

from unodsl.backends.python import runtime
from unodsl.engine import events


def test_it_notices_a_legal_action_that_depends_on_a_hidden_card(tmp_path):
    text = "extends: classic\nactions: {peek: {when: last(draw_pile).color is red, do: reverse}}"
    with pytest.raises(AssertionError):
        check_contract(load(write(tmp_path, text)), players=3, probe_every=1)


def test_it_notices_an_event_that_names_a_hidden_card(monkeypatch):
    monkeypatch.setattr(events, "sees", lambda seat, seers: True)
    with pytest.raises(AssertionError, match="draws"):
        check_contract(load(), players=3, probe_every=1)


def test_it_notices_a_lost_card(monkeypatch):
    def lossy(state, slot):
        state[slot] = state[slot][1:]

    monkeypatch.setitem(runtime.HELPERS, "shuffle", lossy)
    with pytest.raises(AssertionError, match="lost or doubled"):
        check_contract(load(), players=3)
