"""The settings' part of a rulebook."""

from collections.abc import Iterator

from unodsl.compiler.kernel import PLAYER_NAMES, SHOW_SYMBOLS
from unodsl.i18n import Language
from unodsl.names import slug
from unodsl.program.model import Card, Program, Setting, SettingValue
from unodsl.rulebook.book import Entry
from unodsl.rulebook.written import Written


def setting_entries(program: Program, language: Language, written: Written) -> Iterator[Entry]:
    for setting in program.settings:
        origin, setter = setting.origin, written.file_name(setting.span.source)
        if setter != origin:
            origin = language.text("{origin}, set by {setter}", origin=origin, setter=setter)
        items = tuple(_items(setting, language))
        yield Entry(
            key=("settings", setting.name),
            label=setting.name,
            text=language.about(setting.about) if setting.about else "",
            origin=origin,
            facts="" if items else value_words(setting, program, language),
            items=items,
            heading="" if setting.about else setting.name.replace("_", " ").capitalize(),
            is_own=not setting.span.source.is_installed,
            is_code=bool(setting.about),
            for_screens=setting.name in (SHOW_SYMBOLS, PLAYER_NAMES),
        )


def kind_title(face: Card, language: Language) -> str:
    translated = language.kind(face.kind)
    return translated if translated != face.kind else face.title or face.kind.replace("_", " ")


def value_words(setting: Setting, program: Program, language: Language) -> str:
    def spelt(value: SettingValue) -> str:
        if isinstance(value, bool):
            return language.text("yes") if value else language.text("no")
        if setting.type in ("kind", "kinds"):
            face = next((face for face in program.faces if face.kind == value), None)
            return kind_title(face, language) if face else str(value)
        if setting.type in ("color", "colors"):
            return language.color(str(value))
        if setting.type == "variants":
            return slug(str(value))
        return language.about(value) if isinstance(value, str) else str(value)

    if steps := setting.by_players[1:]:
        more = (language.text("{n} from {size} players up", n=n, size=size) for size, n in steps)
        return f"{setting.value} ({', '.join(more)})"
    values = setting.value if isinstance(setting.value, tuple) else (setting.value,)
    return ", ".join(map(spelt, values)) or language.text("none")


def _items(setting: Setting, language: Language) -> Iterator[str]:
    values = setting.value if isinstance(setting.value, tuple) else ()
    if setting.type == "texts":
        yield from (f"{n}. {language.about(str(text))}" for n, text in enumerate(values, 1))
    odds = [(p[0], p[1]) for p in values if isinstance(p, tuple) and isinstance(p[1], int)]
    total = sum(weight for _, weight in odds)
    for outcome, weight in odds:
        yield language.text(
            "{outcome}: {weight} in {total} ({percent}%)",
            outcome=language.about(str(outcome).replace("_", " ")),
            weight=weight,
            total=total,
            percent=f"{100 * weight / total:.3g}",
        )
