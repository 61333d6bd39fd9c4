"""The files that are open in an editor, whose unsaved text stands in for what is on disk."""

from collections.abc import Mapping
from pathlib import Path

from unodsl import limits
from unodsl.authoring.draft import Draft
from unodsl.compiler.library import BUNDLED, Library, name_of
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Report, Source, Span, rules_error
from unodsl.plugin.offers import Offers
from unodsl.syntax.files import even_lines

_DOCUMENTS_KEPT = 200


class Unsaved(Library):
    """`texts` are by resolved path. `asked` gathers the paths looked at, found or not."""

    def __init__(self, offers: Offers, texts: Mapping[Path, str]) -> None:
        super().__init__(offers)
        self.texts, self.asked = texts, set[Path]()

    def exists(self, path: Path) -> bool:
        self.asked.add(whole := resolved(path))
        return whole in self.texts or super().exists(path)

    def read(self, path: Path, name: str, key: str = "", *, bundled: bool = False) -> Source:
        if (text := self.texts.get(whole := resolved(path))) is None:
            return super().read(path, name, key, bundled=bundled)
        if len(text.encode(errors="replace")) > limits.FILE_BYTES:
            raise rules_error(
                "limit", "this file is over the limit of 1 MB", Span(Source(name, ""))
            )
        return Source(name, text, key or str(whole), bundled)

    def document(self, source: Source, report: Report) -> Fields:
        """Each keystroke makes a new text, so only those used last are remembered."""
        document = super().document(source, report)
        self._documents[source] = self._documents.pop(source)
        if len(self._documents) > _DOCUMENTS_KEPT:
            del self._documents[next(iter(self._documents))]
        return document


def resolved(path: Path) -> Path:
    try:
        return path.resolve()
    except (OSError, ValueError, RuntimeError):
        return path


def path_of(source: Source, offers: Offers) -> Path | None:
    """Where a source lies on disk. Rules that a plugin gives as text lie nowhere."""
    if source.key.startswith("bundled:"):
        return BUNDLED / source.key.removeprefix("bundled:")
    if source.key.startswith("plugin:"):
        offered = (*offers.all("variants"), *offers.all("rulesets"))
        paths = (offer.value for offer in offered if offer.name == name_of(source.key))
        return next((resolved(path) for path in paths if isinstance(path, Path)), None)
    return Path(source.key) if source.key else None


class Workspace:
    """Paths are resolved ones. A draft is made when it is asked for, and kept while it holds."""

    def __init__(self, offers: Offers) -> None:
        self.texts: dict[Path, str] = {}
        self.library = Unsaved(offers, self.texts)
        self._drafts: dict[Path, Draft] = {}
        self._needs: dict[Path, set[Path]] = {}
        self._outdated: set[Path] = set()

    def edit(self, path: Path, text: str | None) -> list[Path]:
        """Gives a file its text, or with None leaves it to the disk. Returns its `dependents`."""
        if text is None:
            self.texts.pop(path, None)
        else:
            self.texts[path] = even_lines(text)
        return self.touch(path)

    def touch(self, path: Path) -> list[Path]:
        """Notes that a file has changed, and returns the others whose drafts rested on it."""
        dependents = [other for other, needs in self._needs.items() if path in needs - {other}]
        self._outdated.update(dependents)
        return dependents

    def forget(self, path: Path) -> None:
        self._drafts.pop(path, None)
        self._needs.pop(path, None)

    def source(self, path: Path) -> Source:
        """Raises `RulesError` for a file that cannot be read."""
        return self.library.read(path, str(path))

    def draft(self, path: Path) -> Draft:
        source, earlier = self.source(path), self._drafts.get(path)
        if not earlier or earlier.source != source or path in self._outdated:
            self.library.asked = set()
            self._drafts[path] = Draft(self.library, source, earlier)
            self._needs[path], self.library.asked = self.library.asked, set()
            self._outdated.discard(path)
        return self._drafts[path]

    def recent_draft(self, path: Path, offset: int) -> Draft:
        """One that may lag behind on the line of that offset, which completion reads for itself."""
        text, earlier = self.source(path).text, self._drafts.get(path)
        if earlier and path not in self._outdated:
            before, after = text[: text.rfind("\n", 0, offset) + 1], text[offset:].partition("\n")
            old, rest = earlier.source.text, after[1] + after[2]
            line = old[len(before) : len(old) - len(rest)]
            if f"{before}{line}{rest}" == old and "\n" not in line:
                return earlier
        return self.draft(path)
