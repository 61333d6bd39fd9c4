"""One back end made ready for some rules and bots, here or in another process."""

import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

import unodsl
from unodsl.bots.batch import Batch, Totals, play_batch
from unodsl.diagnostics import UnoError
from unodsl.engine.game import Rules
from unodsl.loading import Recipe
from unodsl.plugin.discovery import discover
from unodsl.plugin.offers import Offers

Backend = Literal["auto", "python", "native"]


class Played(NamedTuple):
    """A failure is returned and not raised, so that the earliest can be told from the first in."""

    batch: Batch
    outcome: Totals | UnoError
    seconds: float
    backend: str


@dataclass(frozen=True)
class Ready:
    """`fallback` says why this is Python, if native code was the first choice."""

    backend: str
    play_batch: Callable[[Batch], Totals]
    fallback: str = ""

    def play(self, batch: Batch) -> Played:
        start = time.perf_counter()
        outcome: Totals | UnoError
        try:
            outcome = self.play_batch(batch)
        except UnoError as error:
            outcome = error
        return Played(batch, outcome, time.perf_counter() - start, self.backend)


def make_ready(rules: Rules, offers: Offers, bots: tuple[str, ...], backend: Backend) -> Ready:
    """Compiles all that play needs. Raises `UnoError` if native code is demanded in vain."""
    fallback = ""
    if backend != "python":
        from unodsl.simulation import native

        try:
            return Ready("native", native.prepare(rules, bots).play)
        except native.Unavailable as reason:
            if backend == "native":
                raise UnoError(f"cannot use the native back end: {reason}") from None
            fallback = f"using the Python back end: {reason}"
    rules.compiled.machine("tallied")
    return Ready("python", partial(play_batch, rules, offers), fallback)


@dataclass(frozen=True)
class Parcel:
    """All that a worker needs to be ready, without reading any file of ours."""

    version: str
    recipe: Recipe
    plugin_files: tuple[tuple[str, bytes], ...]
    bots: tuple[str, ...]
    backend: Backend

    @classmethod
    def of(
        cls, rules: Rules, plugins: Sequence[Path], bots: tuple[str, ...], backend: Backend
    ) -> "Parcel":
        assert isinstance(rules.origin, Recipe)
        paths = {path.resolve(): path for path in plugins}.values()
        files = tuple((path.name, path.read_bytes()) for path in paths)
        return cls(unodsl.__version__, rules.origin, files, bots, backend)

    def unpack(self) -> Ready:
        if self.version != unodsl.__version__:
            raise UnoError(f"a worker has unodsl {unodsl.__version__}, and this is {self.version}")
        with tempfile.TemporaryDirectory() as folder:
            paths = []
            for number, (name, content) in enumerate(self.plugin_files):
                paths.append(Path(folder, str(number), name))
                paths[-1].parent.mkdir()
                paths[-1].write_bytes(content)
            offers = discover(paths)
        if missing := sorted(set(self.recipe.plugins) - set(offers.plugins)):
            raise UnoError(f"a worker lacks the plugin {missing[0]}, which these rules call")
        return make_ready(self.recipe.rebuild(offers), offers, self.bots, self.backend)
