"""Seats people at a terminal."""

import time

from support import library

from unodsl.terminal.autosave import Autosaver
from unodsl.terminal.sitting import Sitting


def sitting_in(room, terminal=False, **options):
    sitting = Sitting(library(), {}, terminal=terminal)
    room.options = room.options.changed(options)
    room.wait_again(time.monotonic())
    sitting.sit(room, Autosaver(None))
    return sitting
