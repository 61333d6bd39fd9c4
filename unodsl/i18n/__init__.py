"""The game in a player's own language, from gettext catalogues and rule files' translations."""

from unodsl.i18n.catalogues import language_from, languages, later
from unodsl.i18n.language import Language
from unodsl.i18n.marked import Fragment, Marked

__all__ = ["Fragment", "Language", "Marked", "language_from", "languages", "later"]
