"""The second back end: a Plan as C, built with the system's compiler, for bulk simulation."""

from unodsl.native.runner import NativeRunner, prepare
from unodsl.native.toolchain import Unavailable

__all__ = ["NativeRunner", "Unavailable", "prepare"]
