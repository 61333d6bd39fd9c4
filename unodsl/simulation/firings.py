"""The order in which the counts of rules are shown."""

from collections.abc import Collection, Iterable

_RULES, _ACTIONS, _CARDS, BOOKKEEPING = "Rules that fired", "Actions", "Card effects", "Bookkeeping"


def grouped(names: Iterable[str], bookkeeping: Collection[str]) -> dict[str, list[str]]:
    """The names of the counted rules under their headings, in display order. No group is empty."""
    groups: dict[str, list[str]] = {_RULES: [], _ACTIONS: [], _CARDS: [], BOOKKEEPING: []}
    for name in names:
        if name.startswith(("action ", "card ")):
            groups[_ACTIONS if name.startswith("action ") else _CARDS].append(name)
        else:
            groups[BOOKKEEPING if name in bookkeeping else _RULES].append(name)
    return {heading: group for heading, group in groups.items() if group}
