"""Plays batches in C: the C back end's rules, joined with the bots and the loop of a batch."""

from unodsl.backends.c.toolchain import Unavailable
from unodsl.simulation.native.runner import NativeRunner, prepare

__all__ = ["NativeRunner", "Unavailable", "prepare"]
