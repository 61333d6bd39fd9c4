"""One text of a rule file, with all that the compiler makes of it."""

from functools import cached_property

from unodsl.compiler.checker import Links
from unodsl.compiler.definitions import Definitions
from unodsl.compiler.insight import Insight
from unodsl.compiler.layers import Layers
from unodsl.compiler.library import DEFAULT_RULESET, Library
from unodsl.compiler.shapes import Fields
from unodsl.diagnostics import Report, RulesError, Source, Span
from unodsl.validation.check import check_file


class Draft:
    """`diagnostics` are those of `uno validate` that need no test run and no game played.

    Where the compiler could not get as far as the symbols, those of the `earlier` draft stand in,
    or else those of the default ruleset. `is_understood` is then false.
    """

    def __init__(self, library: Library, source: Source, earlier: "Draft | None" = None) -> None:
        self.library, self.source, self.insight = library, source, Insight()
        self.diagnostics = check_file(
            library, source, playouts=0, tests=False, insight=self.insight
        ).diagnostics
        self.is_understood = self.insight.links is not None
        self.known: tuple[Insight, Source] | None = earlier.known if earlier else None
        if self.is_understood:
            self.known = self.insight, source

    @cached_property
    def document(self) -> Fields:
        try:
            return self.library.document(self.source, Report())
        except RulesError:
            return Fields({}, Span(self.source))

    @property
    def links(self) -> Links:
        links = self._understanding[0].links
        assert links is not None
        return links

    @property
    def definitions(self) -> Definitions:
        definitions = self._understanding[0].definitions
        assert definitions is not None
        return definitions

    @property
    def layers(self) -> Layers:
        layers = self._understanding[0].layers
        assert layers is not None
        return layers

    @property
    def home(self) -> Source:
        """The text from whose point of view the symbols are seen."""
        return self._understanding[1]

    @property
    def _understanding(self) -> tuple[Insight, Source]:
        if self.known is None:
            plain = Source(self.source.name, f"extends: {DEFAULT_RULESET}\n", "bundled:")
            # Not through `library`, in which the base itself may be open and broken.
            self.known = Draft(Library(self.library.offers), plain).insight, plain
        return self.known
