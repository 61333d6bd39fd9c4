"""What people change in the course of an evening, at either table: rules, seats and games."""

import re
import time
from itertools import islice
from typing import NamedTuple

from unodsl.amending import amended
from unodsl.bots.catalog import DEFAULT_OPPONENT, bot_names
from unodsl.compiler.library import Library
from unodsl.diagnostics import Report, UnoError, printable
from unodsl.i18n import Language
from unodsl.i18n.language import seat_called
from unodsl.loading import load_from
from unodsl.names import fold, slug
from unodsl.record import Holder
from unodsl.room.words import Words
from unodsl.terminal.autosave import saved_games
from unodsl.terminal.sitting import Sitting

RECENT_GAMES = 20
# A word goes on to the next space that is not within quotes or brackets.
_WORD = re.compile(r'(?:"[^"]*"|\[[^\]]*\]|\{[^}]*\}|\S)+')


class Listed(NamedTuple):
    """A saved game, and a line about it."""

    path: str
    over: bool
    line: str


def change_rules(sitting: Sitting, line: str, language: Language) -> None:
    """`with jump-in without uno-call hand_size=5`, or as flags. A ruleset starts afresh."""
    use: list[str] = []
    drop: list[str] = []
    settings: dict[str, str] = {}
    lists = {"with": use, "without": drop, "set": use, "rules": use}
    lists |= {language.text("with"): use, language.text("without"): drop}
    ruleset, names = None, use
    for word in _WORD.findall(line):
        name, is_setting, value = word.strip('"').partition("=")
        if (keyword := fold(word).removeprefix("--")) in lists:
            names = lists[keyword]
        elif is_setting:
            settings[name] = value.strip('"')
        elif names is use and _is_ruleset(sitting.library, name):
            ruleset = name
        else:
            names += filter(None, name.split(","))
    if ruleset:
        rules = load_from(sitting.library, ruleset, use, drop, settings)
    elif use or drop or settings:
        match = sitting.room.match
        rules = amended(match.next_rules or match.game.rules, sitting.library, use, drop, settings)
    else:
        example = language.text("`with jump-in`, `without uno-call`, `hand_size=5`, `flip`")
        raise UnoError(language.text("Say what to change, such as {example}.", example=example))
    sitting.room.change_rules(rules, time.monotonic())


def change_seat(sitting: Sitting, line: str, words: Words) -> None:
    """`2 person Ben`, `Anna bot` or `p3 expert`. A seat keeps its name unless one is given."""
    language = words.language
    who, sort, name = [*line.split(None, 2), "", "", ""][:3]
    seat = int(who) - 1 if re.fullmatch(r"[1-9][0-9]?", who) else words.seat_of(who)
    if seat is None or not sort or seat >= len(words.names):
        example = language.text("`seat 2 person Ben`, `seat 1 bot`, `seat 3 expert`")
        raise UnoError(language.text("Say what to change, such as {example}.", example=example))
    holder = Holder(sitting.room.holders[seat].name)
    if fold(sort) in ("person", "human", language.text("person")):
        holder = Holder(name or holder.name)
    elif fold(sort) in ("bot", language.text("bot")):
        holder = holder._replace(bot=name or DEFAULT_OPPONENT)
    else:
        holder = Holder(name or holder.name, sort)
    if holder.bot and slug(holder.bot) not in (bots := bot_names(sitting.library.offers)):
        name, known = holder.bot, ", ".join(bots)
        raise UnoError(
            language.text("there is no bot `{name}`; choose from {bots}", name=name, bots=known)
        )
    sitting.keyboard.seat(seat, holder, time.monotonic())


def list_games(language: Language, most: int | None = None) -> list[Listed]:
    """The games that saved themselves, the newest first."""
    listed = []
    for played, save in islice(saved_games(), most):
        names = [save.holders.get(seat, Holder()).name for seat in range(len(save.scores))]
        scores = (f"{names[s] or seat_called(s, ())} {n}" for s, n in enumerate(save.scores))
        state = language.text("round {round}", round=save.standing.get("round"))
        state = language.text("finished") if save.over else state
        line = (
            f"{played:%Y-%m-%d %H:%M}  {language.about(save.title)}, {state}: {', '.join(scores)}"
        )
        listed.append(Listed(save.path, save.over, printable(line)))
    return listed


def _is_ruleset(library: Library, reference: str) -> bool:
    source = library.find("rulesets", reference)
    return source is not None and "extends" in library.document(source, Report())
