"""Finds rule files: on disk, among the bundled ones, and among what plugins offer."""

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Literal

from unodsl.compiler import boundary
from unodsl.compiler.schema import read_document
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Report, Source
from unodsl.names import slug
from unodsl.plugin.offers import Offers, PluginError
from unodsl.program.model import SettingValue
from unodsl.syntax.files import is_stream, read_source, read_stream

Sort = Literal["rulesets", "variants"]

DEFAULT_RULESET = "classic"
SUFFIXES = boundary.SUFFIXES

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the folder inside the package; a checkout has it at the top.
BUNDLED = (
    _PACKAGE / "rulesets" if (_PACKAGE / "rulesets").is_dir() else _PACKAGE.parent / "rulesets"
)
_FOLDERS: dict[Sort, Path] = {"rulesets": BUNDLED, "variants": BUNDLED / "house"}


def name_of(reference: str) -> str:
    """The name of the ruleset or variant that a path or name stands for."""
    last = reference.replace("\\", "/").rpartition("/")[2]
    return slug(last.rpartition(".")[0] if last.lower().endswith(SUFFIXES) else last)


class Library:
    """Remembers each file that it reads, so that several loads share the work.

    With `links_everything`, a program also holds the words of the base that no rule uses. One that
    is `confined` refuses every file outside the working folder's repository.
    """

    links_everything = confined = False

    # Whether an error may name the files that lie beside the one that is missing.
    lists_folders = True

    def __init__(self, offers: Offers) -> None:
        self.offers = offers
        self._documents: dict[Source, tuple[Fields, Report]] = {}
        self._streams: dict[str, Source] = {}

    def exists(self, path: Path) -> bool:
        return os.path.isfile(path)  # noqa: PTH113 (unlike Path.is_file, it never raises)

    def read(self, path: Path, name: str, key: str = "", *, bundled: bool = False) -> Source:
        return read_source(path, name, key, bundled=bundled)

    def open(self, path: Path, name: str, home: Path | None = None) -> Source:
        """A user's file. `home` is the folder of the rule file that points to it, if one does."""
        if self.confined:
            boundary.refuse_outside(path, name)
        read, home = partial(self.read, path, name), home or boundary.home_of_link(path)
        return boundary.read_guarded(read, path, name, home) if home else read()

    def names(self, sort: Sort) -> list[str]:
        bundled = {path.stem for path in _FOLDERS[sort].glob("*.yaml")}
        return sorted(bundled | {offer.name for offer in self.offers.all(sort)})

    def find(self, sort: Sort, reference: str, beside: Source | None = None) -> Source | None:
        """A file that exists wins, then a known name, then that name as a file.

        Paths are relative to the file `beside`, or else to the working folder.
        """
        if beside and beside.is_installed:
            return self.named(sort, reference)
        if beside is None and sort == "rulesets" and is_stream(reference):
            if reference not in self._streams:
                self._streams[reference] = read_stream(reference)
            return self._streams[reference]
        folder = beside.folder if beside else Path()
        home = folder if beside and beside.is_file else None
        plain = "/" not in reference and "\\" not in reference

        def on_disk(suffix: str) -> Source | None:
            path = folder / (reference.replace("\\", "/") + suffix)
            if not self.exists(path) or (beside and str(path.resolve()) == beside.key):
                return None
            # Past a link, `..` does not lead where the shorter path says.
            short = Path(os.path.normpath(path))
            return self.open(path, str(short if short.resolve() == path.resolve() else path), home)

        return (
            on_disk("")
            or (self.named(sort, reference) if plain else None)
            or on_disk(".yaml")
            or on_disk(".yml")
        )

    def named(self, sort: Sort, reference: str) -> Source | None:
        name = name_of(reference)
        path = _FOLDERS[sort] / f"{name}.yaml"
        offer = self.offers.find(sort, name)
        if not self.exists(path):
            return offer.source() if offer else None
        if offer:
            raise PluginError(f"the plugin {offer.plugin} and unodsl itself each offer `{name}`")
        shown = path.relative_to(BUNDLED).as_posix()
        return self.read(path, f"unodsl/rulesets/{shown}", f"bundled:{shown}", bundled=True)

    def computed(self, source: Source, settings: Mapping[str, SettingValue]) -> Source | None:
        """The rules that a plugin's variant works out from the settings, if it does."""
        offer = source.key.startswith("plugin:") and self.offers.find(
            "variants", name_of(source.key)
        )
        if not offer or not offer.options.get("compute"):
            return None
        compute = offer.options["compute"]
        found: Source = offer.call(lambda: offer.source(compute(dict(settings)) or "", "-computed"))
        return found

    def document(self, source: Source, report: Report) -> Fields:
        if source not in self._documents:
            own = Report()
            self._documents[source] = read_document(source, own), own
        document, own = self._documents[source]
        report.add(*own.diagnostics)
        return document


class Recording(Library):
    """Notes the answer to each request, which is all that a later load needs of the disk.

    Without a library behind it, it answers from such notes.
    """

    def __init__(self, offers: Offers, behind: Library | None, answers: dict[str, Source]) -> None:
        super().__init__(offers)
        self.lists_folders = behind is not None and behind.lists_folders
        self.behind, self.answers = behind, answers
        self.links_everything = bool(behind and behind.links_everything)

    def find(self, sort: Sort, reference: str, beside: Source | None = None) -> Source | None:
        request = f"{sort} {reference} from {beside.name if beside else 'here'}"
        return self._noted(
            request, self.behind.find(sort, reference, beside) if self.behind else None
        )

    def computed(self, source: Source, settings: Mapping[str, SettingValue]) -> Source | None:
        found = self.behind.computed(source, settings) if self.behind else None
        return self._noted(f"computed by {source.name}", found)

    def document(self, source: Source, report: Report) -> Fields:
        return Library.document(self.behind or self, source, report)

    def _noted(self, request: str, found: Source | None) -> Source | None:
        if found:
            self.answers[request] = found
        return self.answers.get(request)
