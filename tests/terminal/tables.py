"""Seats people at a terminal."""

import time
from dataclasses import asdict

from support import library

from unodsl.terminal.sitting import Likings, Sitting


def sitting_in(room, terminal=False, **likings):
    sitting = Sitting(library(), {}, terminal=terminal)
    room.options = Likings(**asdict(room.options) | likings)
    room.wait_again(time.monotonic())
    sitting.sit(room)
    return sitting
