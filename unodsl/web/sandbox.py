"""A process that runs one dealer for `runners.Sandbox`, and ends if it goes past a limit."""

import os
import pickle
import signal
import sys
from contextlib import suppress

from unodsl.diagnostics import UnoError
from unodsl.web import limits
from unodsl.web.dealer import Dealer
from unodsl.web.refusals import Denied


def _confine() -> None:
    # Ctrl-C is for the server, which then ends this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        import resource

        os.nice(5)
        # macOS refuses this limit.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (limits.SANDBOX_BYTES, limits.SANDBOX_BYTES))


def _allow(seconds: float) -> None:
    """The timer's signal has no handler, so it ends the process wherever that is."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def main() -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    # A plugin may print.
    sys.stdout = sys.stderr
    dealer = Dealer(pickle.load(requests))
    _confine()
    while True:
        seconds, method, args, kwargs = pickle.load(requests)
        _allow(seconds)
        try:
            answer = method(dealer, *args, **kwargs)
        except UnoError as error:
            answer = error if isinstance(error, Denied) else UnoError(str(error))
        data = pickle.dumps(answer)
        _allow(0)
        answers.write(len(data).to_bytes(8) + data)
        answers.flush()


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError, MemoryError, RecursionError):
        main()
    os._exit(0)
