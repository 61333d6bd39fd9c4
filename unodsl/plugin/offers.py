"""What plugins have registered."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from unodsl.blame import cause_of
from unodsl.diagnostics import Source, UnoError
from unodsl.syntax.files import read_source

RulesText = str | Path | Mapping[str, Any]


class PluginError(UnoError):
    """A plugin could not be loaded, raised, or clashes with another."""

    @classmethod
    def raised(cls, plugin: str, error: BaseException, where: str = "") -> "PluginError":
        return cls(f"the plugin {plugin} failed{where}: {cause_of(error)}")


@dataclass(frozen=True)
class Offer:
    """One registered thing. `value` is its rules or its callable."""

    name: str
    plugin: str
    value: Any
    options: Mapping[str, Any] = field(default_factory=dict)

    def source(self, rules: RulesText | None = None, suffix: str = "") -> Source:
        rules = self.value if rules is None else rules
        name = f"{self.plugin}/{self.name}{suffix}.yaml"
        key, bundled = f"plugin:{name}", bool(self.options.get("bundled"))
        if isinstance(rules, Path):
            return read_source(rules, name, key, bundled=bundled)
        text = rules if isinstance(rules, str) else json.dumps(rules, indent=1, ensure_ascii=False)
        return Source(name, text, key, bundled)

    def call(self, function: Callable[..., Any], *args: Any) -> Any:
        try:
            return function(*args)
        except Exception as error:
            raise PluginError.raised(self.plugin, error, f" in {self.name}") from error


@dataclass
class Offers:
    """Offers by sort (`variants`, `bots`, …), with the plugins that loaded or failed.

    `trained` has the data of the bots' files that the user named, by their names at a table.
    """

    by_sort: dict[str, list[Offer]] = field(default_factory=dict)
    plugins: list[str] = field(default_factory=list)
    failures: list[PluginError] = field(default_factory=list)
    trained: dict[str, str] = field(default_factory=dict)

    def all(self, sort: str) -> list[Offer]:
        return sorted(self.by_sort.get(sort, ()), key=lambda offer: (offer.name, offer.plugin))

    def find(self, sort: str, name: str) -> Offer | None:
        """Raises `PluginError` if two plugins offer the name: neither may win by load order."""
        found = [offer for offer in self.all(sort) if offer.name == name]
        if len(found) > 1:
            both = " and ".join(offer.plugin for offer in found)
            raise PluginError(f"the plugins {both} each offer `{name}`; uninstall one of them")
        return found[0] if found else None
