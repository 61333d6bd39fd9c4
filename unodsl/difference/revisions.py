"""Rule files as they were at a git revision."""

import os
import subprocess
from pathlib import Path, PurePosixPath

from unodsl import limits
from unodsl.compiler.library import BUNDLED, SUFFIXES, Library, name_of
from unodsl.compiler.roots import find_ruleset
from unodsl.diagnostics import Source, UnoError
from unodsl.syntax.files import source_of

_LINK = "120000"
_MOST_OFFERED = 3


def locate(library: Library, reference: str) -> tuple[Library, Source]:
    """A name, a path or `REVISION:PATH`, with the library that finds the files that it names."""
    revision, colon, path = reference.partition(":")
    # On Windows, a colon also follows the letter of a drive.
    if not colon or os.path.lexists(reference) or os.path.splitdrive(reference)[0]:
        found = library.find("rulesets", reference) or library.find("variants", reference)
        if not found and os.path.isdir(reference):  # noqa: PTH112 (it never raises)
            raise UnoError(f"`{reference}` is a folder: name one rule file in it")
        if not found and _is_revision(reference):
            raise UnoError(
                f"`{reference}` is a git revision: name a file in it, as `{reference}:PATH`"
            )
        return library, found or find_ruleset(library, reference)
    past = _AtRevision(library, revision)
    # To git, such a path starts at the top unless it begins with a dot.
    places = [Path(path)] if path.startswith(("./", "../")) else [past.top / path, Path(path)]
    for place in map(Path, map(os.path.relpath, places)):
        if past.exists(place):
            return past, past.open(place, str(place))
    meant = " or ".join(f"`{revision}:{file}`" for file in past.files_like(path)[:_MOST_OFFERED])
    hint = f"; did you mean {meant}?" if meant else ""
    raise UnoError(f"there is no file `{path}` at the revision `{revision}`{hint}")


def _tree_of(revision: str) -> str:
    return (
        _git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{tree}}").decode().strip()
    )


def _is_revision(reference: str) -> bool:
    try:
        return bool(_tree_of(reference))
    except UnoError:
        return False


def _git(*arguments: str, folder: Path | None = None) -> bytes:
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False)
    except OSError as error:
        raise UnoError(f"a revision needs git, which cannot be run: {error.strerror}") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().removeprefix("fatal: ")
        raise UnoError(f"git says: {said}")
    return done.stdout


class _AtRevision(Library):
    """Bundled files are those of the unodsl that runs, and outside files are today's."""

    def __init__(self, library: Library, revision: str) -> None:
        super().__init__(library.offers)
        self.confined = library.confined
        top = _git("rev-parse", "--show-toplevel").removesuffix(b"\n")
        self.top = Path(os.fsdecode(top)).resolve()
        try:
            tree = _tree_of(revision)
        except UnoError:
            raise UnoError(
                f"there is no file `{revision}:…`, and git has no revision `{revision}`; "
                "in CI, the checkout may need `fetch-depth: 0`"
            ) from None
        self._files: dict[PurePosixPath, tuple[str, str, str]] = {}
        listing = _git("ls-tree", "-r", "-z", "-l", tree, folder=self.top)
        for line in os.fsdecode(listing).split("\0")[:-1]:
            about, _, name = line.partition("\t")
            mode, sort, blob, size = about.split()
            if sort == "blob":
                self._files[PurePosixPath(name)] = mode, blob, size

    def files_like(self, path: str) -> list[PurePosixPath]:
        """The YAML files right inside this folder, and those of this name in any."""
        return [
            file
            for file in self._files
            if file.suffix in SUFFIXES
            if file.parent == PurePosixPath(path) or name_of(file.name) == name_of(path)
        ]

    def _within(self, path: Path) -> PurePosixPath | None:
        """Its place in the revision, past any links. None if it leads out of the repository."""
        whole = Path(os.path.normpath(Path.cwd().resolve() / path))
        for _ in range(limits.NESTING):
            if not whole.is_relative_to(self.top):
                return None
            place = PurePosixPath(whole.relative_to(self.top).as_posix())
            steps = (*place.parents[::-1], place)
            link = next((s for s in steps if self._files.get(s, ("",))[0] == _LINK), None)
            if link is None:
                return place
            target = os.fsdecode(_git("cat-file", "blob", self._files[link][1]))
            whole = Path(
                os.path.normpath(self.top / link.parent / target / place.relative_to(link))
            )
        return PurePosixPath()

    def _is_outside(self, path: Path) -> bool:
        whole = Path(os.path.normpath(Path.cwd().resolve() / path))
        return not whole.is_relative_to(self.top) or (
            path.is_absolute() and BUNDLED in path.parents
        )

    def exists(self, path: Path) -> bool:
        return super().exists(path) if self._is_outside(path) else self._within(path) in self._files

    def read(self, path: Path, name: str, key: str = "", *, bundled: bool = False) -> Source:
        place = self._within(path)
        if place is None or self._is_outside(path):
            return super().read(path, name, key, bundled=bundled)
        _, blob, size = self._files[place]
        is_small = int(size) <= limits.FILE_BYTES
        data = _git("cat-file", "blob", blob) if is_small else bytes(limits.FILE_BYTES + 1)
        return source_of(data, name, str(self.top / place))
