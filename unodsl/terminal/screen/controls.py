"""What can be pressed or clicked, made from the actions that are open."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from unodsl.engine.actions import Action
from unodsl.i18n import later
from unodsl.room.words import Words


class Tool(NamedTuple):
    """One of the table's own commands. `name` is that of its Textual action."""

    key: str
    name: str
    label: str


TOOLS = (
    Tool("h", "hint", later("Hint")),
    Tool("w", "why", later("Why")),
    Tool("r", "rules", later("Rules")),
    Tool("l", "log", later("Log")),
    Tool("j", "judge", later("Judge")),
    Tool("m", "menu", later("Menu")),
    Tool("?", "help", later("Help")),
    Tool("q", "stop", later("Quit")),
)
DETAILS = Tool("t", "details", "")
UNDO = Tool("z", "undo", "")
DRAW_PILE = Tool("", "draw_pile", "")
GO_ON = Tool(" ", "go_on", "")
SEAT_KEYS = "1234567890"
# An action may take the letter of the menu or of undo, which have a second key each.
_TAKEN = {tool.key for tool in (*TOOLS, DETAILS)} - {"m"}


class Button(NamedTuple):
    """Without an action, it shows the seat its hand."""

    key: str
    label: str
    seat: int
    action: Action | None


class HandCard(NamedTuple):
    place: int


class SeatSpot(NamedTuple):
    """The `of` keeps it unequal to the `HandCard` of the same number."""

    seat: int
    of: str = "seat"


def buttons_for(words: Words, seat: int, actions: Sequence[Action], shared: bool) -> list[Button]:
    """An action keeps its key all game. An answer may borrow a tool's while it is asked for.

    At a `shared` keyboard the digits are the seats' own.
    """
    language = words.language
    word_keys: dict[str, str] = {}
    for rule in words.program.actions:
        if rule.takes != "card" and rule.kind != "judged" and rule.word not in word_keys:
            letters = language.about(rule.word)
            word_keys[rule.word] = _free_key(letters, [*_TAKEN, *word_keys.values()])
    buttons: list[Button] = []
    for action in actions:
        label, used = words.action(action), [button.key for button in buttons]
        if action.kind == "answer":
            label = label.removeprefix(f"{words.own_text(action.word)} ")
            key = _free_key(label, [*used, "q", *(SEAT_KEYS if shared else "")])
        else:
            key = _free_key(word_keys.get(action.word, ""), used)
        if action.kind == "call":
            label = f"{label.upper()}!"
        buttons.append(Button(key, label[:1].upper() + label[1:], seat, action))
    return buttons


def _free_key(label: str, used: Iterable[str]) -> str:
    taken = set(used)
    return next((c for c in label.lower() if c.isascii() and c.isalnum() and c not in taken), "")
