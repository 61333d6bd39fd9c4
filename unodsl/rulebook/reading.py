"""Reads conditions and effects aloud, in English, adding nothing and leaving nothing out."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from unodsl.compiler.builtins import TOPICS
from unodsl.diagnostics import Source, Span
from unodsl.program.model import Program
from unodsl.syntax.english import ARTICLES, NUMBERS
from unodsl.syntax.signature import parse_signature
from unodsl.syntax.tree import Statement, Term

_NAMES = {
    "player": "the player",
    "card": "the card",
    "target": "the target",
    "amount": "the amount",
    "cause": "the cause",
    "next": "the next player",
    "previous": "the previous player",
    "turn": "the player in turn",
    "dealer": "the dealer",
    "top": "the top card",
    "drawn": "the drawn card",
    "color": "the colour in force",
    "debt": "the debt",
    "debt.seat": "the debtor",
    "debt.by": "the debt's causer",
    "debt.paid_in": "the debt's payment",
    "players": "the players",
    "opponents": "the opponents",
    "seats": "all seats",
    "colors": "the colours",
    "discard": "the discard pile",
    "draw_pile": "the draw pile",
    "round_winner": "the round's winner",
    "played_on": "the card played on",
    "previous_color": "the colour before",
    "winner": "the winner",
    "loser": "the loser",
    "losers": "the losers",
    "others": "the others",
    "debt_due": "a debt is due",
    "opening": "the first turn has yet to begin",
    "answering": "the card answers a debt",
    "nothing_to_draw": "there is nothing to draw",
}
_DENIED = {
    "debt_due": "no debt is due",
    "opening": "the first turn has begun",
    "answering": "the card answers no debt",
    "nothing_to_draw": "there is something to draw",
}
_FACTS = {"wild": "wild", "numbered": "a number card", "out": "out"}
_CALLS = {
    ("count", 1): "the size of {}",
    ("any", 1): "there is anything in {}",
    ("first", 1): "the first of {}",
    ("last", 1): "the last of {}",
    ("sum", 1): "the sum of {}",
    ("max", 1): "the highest of {}",
    ("min", 1): "the lowest of {}",
    ("abs", 1): "{} without its sign",
    ("pick", 1): "a random one of {}",
    ("roll", 1): "a roll of {}",
    ("after", 1): "the player after {}",
    ("before", 1): "the player before {}",
    ("left", 1): "the player to the left of {}",
    ("right", 1): "the player to the right of {}",
}
_OPERATORS = {
    "==": "is",
    "!=": "is not",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
    "in": "is in",
    "not in": "is not in",
    "..": "to",
}
_TESTS = (_OPERATORS.keys() - {".."}) | {"is", "is not", "and", "or"}
_UPDATES = {"=": "becomes", "+=": "goes up by", "-=": "goes down by"}
_UPDATES |= {"*=": "is multiplied by", "/=": "is divided by"}
_SINGLE = ("card", "top", "drawn", "played_on", "it", "player", "target", "next")
# In a sentence, a name is read as one only where it cannot be a word of the sentence.
_NOUNS = ("player", "players", "person", "card", "color", "pile", "with", "who", "of", "played")
_BEFORE_A_NAME = ("to", "with", "from", "at", "than", "as", "skip", "except", "but", "and")


class Reader:
    def __init__(self, program: Program) -> None:
        nowhere = Span(Source("", ""))
        phrases = [each.phrase for topic in TOPICS.values() for each in topic if not each.yields]
        phrases += [declaration.phrase for declaration in program.declarations]
        signatures = (parse_signature(phrase, nowhere) for phrase in phrases)
        forms = [form for s in signatures if not s.is_call for form in s.forms]
        self.forms = sorted(forms, key=lambda form: -sum(isinstance(p, str) for p in form))
        names = [s.name for s in program.settings] + [v.name for v in program.variables]
        names += [declaration.name for declaration in program.declarations]
        # `takes nine_cards` must not be read as `takes nine cards`.
        self._spoken = {
            name: f"“{spaced(name)}”"
            for name in names
            if any(part in NUMBERS or part.isdecimal() for part in name.split("_"))
        }

    @contextmanager
    def valuing(self, values: Mapping[str, str]) -> Iterator[None]:
        """Reads these names as their values."""
        outer, self._spoken = self._spoken, {**self._spoken, **values}
        try:
            yield
        finally:
            self._spoken = outer

    def effect(self, statements: Sequence[Statement]) -> str:
        links = (" and " if (s.keyword, s.word) == ("command", "and") else "; " for s in statements)
        steps = zip(links, map(self._statement, statements), strict=True)
        return "".join(link + step for link, step in steps).removeprefix("; ")

    def term(self, term: Term) -> str:
        match term.form:
            case "name":
                return self._spoken.get(term.word) or _NAMES.get(term.word) or spaced(term.word)
            case "number":
                return term.word
            case "text":
                return f"“{term.word}”"
            case "phrase":
                return self._phrase(term.parts)
            case "operator":
                return self._operator(term)
        parts = [self.term(part) for part in term.parts]
        if term.form == "attribute":
            if known := _NAMES.get(f"{term.parts[0].name}.{term.word}"):
                return known
            if term.word in _FACTS and self._is_single(term.parts[0]):
                return f"{parts[0]} is {_FACTS[term.word]}"
            owner = "its" if parts[0] == "it" else f"{parts[0]}'s".replace("s's", "s'")
            word = spaced(term.word)
            return f"{owner} {f'“{word}”' if '“' in self._spoken.get(term.word, '') else word}"
        if term.form == "call" and (template := _CALLS.get((term.word, len(parts)))):
            plain = term.parts[0].form not in ("operator", "phrase")
            return template.format(parts[0] if plain else f"({parts[0]})")
        listed = ", ".join(parts)
        if term.form == "group":
            return f"({listed})"
        return f"[{listed}]" if term.form == "items" else f"{spaced(term.word)}({listed})"

    def _is_single(self, term: Term) -> bool:
        return term.name in _SINGLE

    def _phrase(self, terms: Sequence[Term]) -> str:
        """The phrase's own words stay as they are: in `player goes next`, next is no seat."""
        own: set[int] = {1, 2} if len(terms) > 2 and terms[1].name == "can" else set()
        fitting = [form for form in self.forms if _fits(form, terms)]
        if not fitting and not own:
            return self._sentence(terms)
        # Where a phrase is a case of another, as `skip next` is, its words are that one's values.
        form = next(
            (f for f in fitting if not all(isinstance(p, str) for p in f)), [*fitting, ()][0]
        )
        own |= {index for index, piece in enumerate(form) if isinstance(piece, str)}
        # After `for`, a bare word is a cause, even one that is also a variable's name.
        causes = (i for i, t in enumerate(terms) if t.name in ("turn", "debt"))
        own |= {index for index in causes if terms[index - 1].name == "for"}
        return " ".join(spaced(t.word) if i in own else self.term(t) for i, t in enumerate(terms))

    def _sentence(self, terms: Sequence[Term]) -> str:
        """A sentence is English already, but for the short names in it."""
        names = ["", *(term.name for term in terms), ""]
        words = []
        for before, term, after in zip(names, terms, names[2:], strict=False):
            is_free = before == "" or before in _BEFORE_A_NAME
            is_spoken = term.name in self._spoken and "_" in term.word
            if (
                not term.name
                or is_spoken
                or (is_free and after not in _NOUNS and term.word != "color")
            ):
                is_noun = before and before not in _BEFORE_A_NAME and term.form == "attribute"
                words.append(self.term(term).removeprefix("the " * bool(is_noun)))
            else:
                words.append("the " * (is_free and term.word in _NAMES) + spaced(term.word))
        return " ".join(words).replace(" 's", "'s").replace(" ,", ",").replace("color", "colour")

    def _operator(self, term: Term) -> str:
        parts = [self.term(part) for part in term.parts]
        if term.word == "if":
            return "({1} if {0}, or else {2})".format(*parts)
        if term.word == "not":
            inner = term.parts[0]
            if inner.name in _DENIED:
                return _DENIED[inner.word]
            if inner.word in _FACTS and inner.parts and self._is_single(inner.parts[0]):
                return f"{self.term(inner.parts[0])} is not {_FACTS[inner.word]}"
            return f"it is not so that {parts[0]}"
        if term.word in ("is", "is not") and term.parts[1].name in ("card", "top", "drawn"):
            return f"{parts[0]} {term.word} just like {parts[1]}"
        if len(parts) == 1:
            return f"{term.word}{parts[0]}"
        if term.word in ("and", "or"):
            # Brackets show how far a denial reaches, and that `and` binds before `or`.
            parts = [
                f"({words})"
                if (part.form, part.word) == ("operator", "and")
                or (words.startswith("it is not so") and part is not term.parts[-1])
                else words
                for part, words in zip(term.parts, parts, strict=True)
            ]
        return f" {_OPERATORS.get(term.word, term.word)} ".join(parts)

    def _statement(self, statement: Statement) -> str:
        terms = [self.term(term) for term in statement.terms]
        body, name = self.effect(statement.body), spaced(statement.word)
        match statement.keyword:
            case "let":
                return f"let {name} be {terms[0]}"
            case "assign":
                value = statement.terms[1]
                if value.form == "operator" and value.word in _TESTS:
                    terms[1] = f"whether {terms[1]}"
                return f"{terms[0]} {_UPDATES[statement.word]} {terms[1]}"
            case "stop":
                return "stop repeating"
            case "if":
                other = statement.otherwise
                return f"if {terms[0]}, ({body})" + (
                    f", or else ({self.effect(other)})" if other else ""
                )
            case "for":
                return f"for each {name} in {terms[0]}, ({body})"
            case "while":
                return f"while {terms[0]}, ({body})"
            case "repeat":
                return f"{terms[0]} times, ({body})"
        return terms[0]


def _fits(form: Sequence[str | int], terms: Sequence[Term]) -> bool:
    pairs = zip(form, terms, strict=False)
    is_plain = not any(
        term.name in ARTICLES for p, term in zip(form, terms, strict=False) if isinstance(p, int)
    )
    return (
        len(form) == len(terms)
        and is_plain
        and all(isinstance(p, int) or p == t.name for p, t in pairs)
    )


def spaced(name: str) -> str:
    return name.strip("_").replace("_", " ")
