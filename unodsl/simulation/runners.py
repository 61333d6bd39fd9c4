"""Sets up one back end to play batches of some rules and bots, here or in another process."""

import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Literal, NamedTuple

import unodsl
from unodsl.bots.batch import Batch, Totals, play_batch
from unodsl.diagnostics import UnoError
from unodsl.engine.game import Rules
from unodsl.loading import Recipe
from unodsl.plugin.discovery import discover
from unodsl.plugin.offers import Offers, PluginError
from unodsl.program.plan.card_tally import noting_cards

if TYPE_CHECKING:
    from unodsl.simulation.native import NativeRunner

Backend = Literal["auto", "python", "native"]


class BatchResult(NamedTuple):
    """An error is returned and not raised, since batches finish in any order.

    The run then reports the error of the lowest-numbered game.
    """

    batch: Batch
    outcome: Totals | UnoError
    seconds: float
    backend: str


@dataclass(frozen=True)
class BatchRunner:
    """Plays batches on one back end. `fallback` says why native code could not be used."""

    backend: str
    play_batch: Callable[[Batch], Totals]
    fallback: str = ""

    def play(self, batch: Batch) -> BatchResult:
        start = time.perf_counter()
        outcome: Totals | UnoError
        try:
            outcome = self.play_batch(batch)
        except UnoError as error:
            outcome = error
        return BatchResult(batch, outcome, time.perf_counter() - start, self.backend)


def native_runner(
    rules: Rules, bots: Sequence[str], backend: Backend
) -> tuple["NativeRunner | None", str]:
    """Or else none, and a note of why. Raises `UnoError` if `native` is asked for in vain."""
    if backend == "python":
        return None, ""
    from unodsl.simulation import native

    try:
        return native.prepare(rules, bots), ""
    except native.Unavailable as reason:
        if backend == "native":
            raise UnoError(f"cannot use the native back end: {reason}") from None
        return None, f"using the Python back end: {reason}"


def make_runner(
    rules: Rules, offers: Offers, bots: tuple[str, ...], backend: Backend, cards: bool = False
) -> BatchRunner:
    """Compiles all that play needs. With `cards`, the totals tell who had which card."""
    if cards:
        rules = Rules(noting_cards(rules.program), rules.origin)
    runner, fallback = native_runner(rules, bots, backend)
    if runner:
        return BatchRunner("native", runner.play)
    rules.compiled.machine("tallied")
    return BatchRunner("python", partial(play_batch, rules, offers), fallback)


@dataclass(frozen=True)
class RunnerSpec:
    """All that another process needs to build a runner, even without access to our files.

    `plugin_files` has each one's full path and its content.
    """

    version: str
    recipe: Recipe
    plugin_files: tuple[tuple[str, bytes], ...]
    bots: tuple[str, ...]
    backend: Backend
    cards: bool = False

    @classmethod
    def of(
        cls,
        rules: Rules,
        plugins: Sequence[Path],
        bots: tuple[str, ...],
        backend: Backend,
        cards: bool = False,
    ) -> "RunnerSpec":
        assert isinstance(rules.origin, Recipe)
        paths = {path.resolve(): path for path in plugins}.values()
        files = tuple((str(path.absolute()), path.read_bytes()) for path in paths)
        return cls(unodsl.__version__, rules.origin, files, bots, backend, cards)

    def build(self) -> BatchRunner:
        if self.version != unodsl.__version__:
            raise UnoError(f"a worker has unodsl {unodsl.__version__}, and this is {self.version}")
        offers = self._offers()
        if missing := sorted(set(self.recipe.plugins) - set(offers.plugins)):
            raise UnoError(f"a worker lacks the plugin {missing[0]}, which these rules call")
        return make_runner(self.recipe.rebuild(offers), offers, self.bots, self.backend, self.cards)

    def _offers(self) -> Offers:
        """A plugin is loaded where it lies if that can be seen, so it finds the files beside it."""
        with tempfile.TemporaryDirectory() as folder:
            paths, copied = [], False
            for number, (name, content) in enumerate(self.plugin_files):
                if not _holds(path := Path(name), content):
                    # This reading of a path takes either kind of slash, whatever system sent it.
                    path, copied = Path(folder, str(number), PureWindowsPath(name).name), True
                    path.parent.mkdir()
                    path.write_bytes(content)
                paths.append(path)
            try:
                return discover(paths)
            except PluginError as error:
                if not copied:
                    raise
                raise UnoError(
                    f"{error}\nOnly a --plugin file itself is sent to a cluster's workers. If it "
                    "needs files beside it, give the workers its folder at the same path."
                ) from None


def _holds(path: Path, content: bytes) -> bool:
    with suppress(OSError):
        return path.read_bytes() == content
    return False
