"""Why an action is refused, as a code with named values."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from unodsl.diagnostics import UnoError
from unodsl.engine.actions import Action
from unodsl.engine.events import Event, fill
from unodsl.names import CODE_NAME, seat_name
from unodsl.program.model import ActionRule, Card, Rule

_UNKNOWN = "`{typed}` is no card or action of this game"

# The English of each code, which is also the key of its translations.
TEMPLATES = {
    "forbidden": "{rules}",
    "not-now": "`{action}` is not possible now. {rules}",
    "not-held": "{seat} does not hold {card}.",
    "not-seen": "{seat} does not see {card} in their hand.",
    "seat-out": "{seat} is out of this round.",
    "out-of-turn": "It is {seat}'s turn.",
    "game-over": "The game is over.",
    "awaiting-answer": "Play waits for an answer from {seat}: {prompt}",
    "not-an-answer": "`{typed}` does not answer the question ({prompt}). Try: {actions}.",
    "empty-line": "No action was given.",
    "long-line": "That is too long to be an action.",
    "unknown": _UNKNOWN + ".",
    "misspelt": _UNKNOWN + "; did you mean `{action}`?",
    "unknown-among": _UNKNOWN + "; choose from {actions}",
    "curly-quotes": _UNKNOWN
    + "; curly quotes are part of the name: remove them, or type straight ones",
    "ambiguous": "`{typed}` could mean {choices}.",
    "depends-on-unseen": "Enter `{action}` by itself: what may follow it is not known yet.",
    "no-such-seat": "There is no seat {typed}: seats are 0 to {last}.",
    "redeal-in-question": "Hidden cards can be dealt again only between actions.",
    # Those of a room.
    "held-by-bot": "{seat} is played by a bot.",
    "stale": "The table has changed since then. Look again.",
    "not-open": "That is not on offer now.",
    "match-goes-on": "This match is not over yet.",
    "bad-name": "a name takes 1 to {last} letters, unlike {text}",
    "name-of-seat": "`{text}` is the name of another seat",
    "name-taken": "two players are called `{text}`",
    "nothing-to-undo": "There is no move of this round to take back.",
    "undo-strict": "At a strict table no move is taken back.",
    "undo-overtaken": "That move stands, as {seat} has acted since.",
    "undo-reveals": "That move stands, as a card has been seen or chance has had its say since.",
    "other": "{text}",
}


@dataclass(frozen=True, slots=True, init=False)
class Refusal:
    """It is made for the seat that was refused, and holds nothing that the seat may not know.

    A value's name gives its type. `seat` is a tuple of seats, `card` a `Card`, `action` an
    `Action`, `actions` and `choices` tuples of those, `rules` a tuple of rules or declared actions,
    `prompt` an `Event`, `last` a number, and `typed` and `text` are text.
    """

    code: str
    _values: tuple[tuple[str, Any], ...]
    _settings: Mapping[str, str] = field(compare=False, repr=False)

    def __init__(
        self, code: str, settings: Mapping[str, str] | None = None, /, **values: object
    ) -> None:
        object.__setattr__(self, "_settings", settings or {})
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "_values", tuple(values.items()))

    @property
    def values(self) -> Mapping[str, Any]:
        return dict(self._values)

    @property
    def template(self) -> str:
        return TEMPLATES[self.code]

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, "values": {name: _json(v) for name, v in self._values}}

    def __str__(self) -> str:
        parts = {name: _english(name, value) for name, value in self._values if name != "rules"}
        return fill(self.template, {**parts, "rules": self.rules_told()})

    def rules_told(self, translated: Callable[[str], str] = str) -> str:
        """What the `rules` are about, with the value of each setting that they name."""

        def about(rule: Rule | ActionRule) -> str:
            text = translated(rule.about)
            return CODE_NAME.sub(lambda name: self._settings.get(name[0], name[0]), text)

        rules = self.values.get("rules", ())
        return " ".join(f"{about(rule)} [{rule.name}]".strip() for rule in rules)


class Ruling(NamedTuple):
    """Whether an action is legal, the reason if it is not, and the rules that decided."""

    legal: bool
    reason: str
    allowed_by: tuple[Rule, ...] = ()
    forbidden_by: tuple[Rule, ...] = ()
    refusal: Refusal | None = None

    @classmethod
    def against(
        cls, refusal: Refusal, allowed_by: Iterable[Rule] = (), forbidden_by: Iterable[Rule] = ()
    ) -> "Ruling":
        return cls(False, str(refusal), tuple(allowed_by), tuple(forbidden_by), refusal)

    def __bool__(self) -> bool:
        return self.legal


class IllegalAction(UnoError):
    """The action was refused, and nothing has changed. Its text is the reason."""

    def __init__(self, reason: object = "", *more: object) -> None:
        super().__init__(str(reason), *more)
        self.refusal = reason if isinstance(reason, Refusal) else Refusal("other", text=str(self))

    @property
    def ruling(self) -> Ruling:
        return Ruling.against(self.refusal)

    def __reduce__(self) -> tuple[Any, ...]:
        # A prompt among the values leads to the rules, which cannot be pickled.
        return IllegalAction, self.args


class Refused(IllegalAction):
    """An action that was understood, and that the rules do not allow."""

    def __init__(self, action: Action, ruling: Ruling) -> None:
        super().__init__(ruling.refusal)
        self.action, self._ruling = action, ruling

    @property
    def ruling(self) -> Ruling:
        return self._ruling


def _english(name: str, value: Any) -> str:
    if name == "seat":
        return ", ".join(map(seat_name, value))
    if isinstance(value, tuple):
        return (" or " if name == "choices" else ", ").join(map(str, value))
    return str(value)


def _json(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(map(_json, value))
    if isinstance(value, (Rule, ActionRule)):
        return {"name": value.name, "about": value.about}
    if isinstance(value, Event):
        return value.as_json(None)
    return str(value) if isinstance(value, (Card, Action)) else value
