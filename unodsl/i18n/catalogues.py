"""Finds the catalogues, and which language the user wants."""

import gettext
import os
import re
from pathlib import Path

from unodsl.diagnostics import UnoError
from unodsl.program.model import Program

ENGLISH = "en"
DOMAIN = "unodsl"
LOCALES = Path(__file__).with_name("locale")


def languages(program: Program | None = None) -> list[str]:
    """The codes of the catalogues, and of the languages that these rules translate into."""
    bundled = {path.parts[-3] for path in LOCALES.glob(f"*/LC_MESSAGES/{DOMAIN}.mo")}
    own = {_code(code) for code, _, _ in program.translations} if program else set()
    return sorted({ENGLISH, *bundled, *own})


def language_from(flag: str | None, program: Program | None = None) -> str:
    """The code that the flag names, or else the locale's if there is a catalogue for it.

    Raises `UnoError` if the flag names a language that is not at hand.
    """
    if flag:
        if _code(flag) not in (known := languages(program)):
            raise UnoError(f"there is no language `{flag}`; choose from {', '.join(known)}")
        return _code(flag)
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    locale = next(filter(None, variables), "")
    # As in GNU gettext, LANGUAGE comes first, except in the plain C locale.
    preferred = [] if locale in ("C", "POSIX") else os.environ.get("LANGUAGE", "").split(":")
    known = languages()
    return next((code for code in map(_code, [*preferred, locale]) if code in known), ENGLISH)


def later(msgid: str) -> str:
    """Marks a constant for the catalogues; `Language.text` translates it when it is shown."""
    return msgid


def script_texts(path: Path) -> list[str]:
    """The texts that a page's script translates, as in `t("Your turn")`."""
    return re.findall(r'\bt\(\s*"([^"\\]+)"', path.read_text(encoding="utf-8"))


def catalogue(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    return gettext.translation(DOMAIN, LOCALES, [code], fallback=True)


def own_translations(program: Program, code: str) -> dict[str, str]:
    return {
        text: translated
        for language, text, translated in program.translations
        if _code(language) == code and translated
    }


def _code(locale: str) -> str:
    """`fi` from `fi_FI.UTF-8`."""
    return re.split(r"[-_.@]", locale.strip().lower())[0]
