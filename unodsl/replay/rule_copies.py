"""The rules of a save as files that load today.

Whatever is installed and unchanged is named. The rest is copied out of the save: the ruleset into
the scenario's own file, and any other file into a folder beside it.
"""

from pathlib import PurePosixPath

from unodsl.compiler.library import DEFAULT_RULESET, Library, Recording, Sort, name_of
from unodsl.diagnostics import Source
from unodsl.names import identifier
from unodsl.record import Sources
from unodsl.syntax.nodes import read_yaml
from unodsl.syntax.writing import Data, data_of, yaml_text

_REFERENCES: dict[str, Sort] = {"extends": "rulesets", "ruleset": "rulesets", "use": "variants"}


class RuleCopies:
    """`head` begins the scenario's file, `changes` go in its test, and `files` in `folder`."""

    def __init__(self, sources: Sources, library: Library, folder: str) -> None:
        self._sources, self._library, self._folder = sources, library, folder
        self._recorded = Recording(library.offers, None, dict(sources.files))
        self._paths: dict[Source, str] = {}
        self.files: dict[str, str] = {}
        self.head = self._head(sources.root)
        options = self._rewritten(sources.options, f"{folder}/")
        self.changes = {key: value for key, value in options.items() if value}

    def _head(self, root: Source) -> dict[str, Data]:
        if "extends" not in map(identifier, _contents(root)):
            # A variant that was played as a ruleset lies on the one that it names.
            named = _contents(root).get("ruleset")
            base = next(
                source
                for request, source in self._sources.files.items()
                if request.startswith(f"rulesets {str(named or DEFAULT_RULESET).strip()} from ")
            )
            return {
                "extends": self._reference("rulesets", base, f"{self._folder}/"),
                "use": [self._reference("variants", root, f"{self._folder}/")],
            }
        if self._is_installed("rulesets", root):
            return {"ruleset": name_of(root.name)}
        return self._rewritten(root, f"{self._folder}/")

    def _is_installed(self, sort: Sort, source: Source) -> bool:
        """Whether its name alone still gives the same text, and so for all that it names."""
        if not source.is_installed:
            return False
        installed = self._library.named(sort, source.name)
        return (
            installed is not None
            and installed.text == source.text
            and all(
                found == source or self._is_installed(_REFERENCES[identifier(key)], found)
                for key, value in _contents(source).items()
                for found in self._named_by(source, key, value)
            )
        )

    def _named_by(self, source: Source, key: str, value: Data) -> list[Source]:
        if not (sort := _REFERENCES.get(identifier(key))):
            return []
        names = value if isinstance(value, list) else [value]
        found = (self._recorded.find(sort, str(name).strip(), source) for name in names)
        return [each for each in found if each]

    def _rewritten(self, source: Source, to_folder: str) -> dict[str, Data]:
        contents = _contents(source)
        for key, value in contents.items():
            if found := self._named_by(source, key, value):
                sort = _REFERENCES[identifier(key)]
                names: list[Data] = [self._reference(sort, each, to_folder) for each in found]
                contents[key] = names if sort == "variants" else names[0]
        return contents

    def _reference(self, sort: Sort, source: Source, to_folder: str) -> str:
        if self._is_installed(sort, source):
            return name_of(source.name)
        if source not in self._paths:
            self._copy(source)
        return to_folder + self._paths[source]

    def _copy(self, source: Source) -> None:
        # A variant is known by its file's name, so a second file of one name gets a folder.
        path = PurePosixPath(f"{name_of(source.name)}.yaml")
        if str(path) in self._paths.values():
            path = str(len(self._paths)) / path
        self._paths[source] = str(path)
        contents = self._rewritten(source, "../" * (len(path.parts) - 1))
        contents.pop("ruleset", None)
        if computed := self._recorded.computed(source, {}):
            used = contents.get("use") or []
            assert isinstance(used, list)
            contents["use"] = [*used, self._reference("variants", computed, "")]
        self.files[str(path)] = yaml_text(contents)


def _contents(source: Source) -> dict[str, Data]:
    data = data_of(read_yaml(source))
    contents = data if isinstance(data, dict) else {}
    return {key: value for key, value in contents.items() if identifier(key) != "tests"}
