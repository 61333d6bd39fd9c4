"""Other rows that say the same as a given one, to try when that has no reading."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from unodsl.compiler.terms import phrase, row_of, word, words_of
from unodsl.syntax.english import ARTICLES, MODALS, NUMBERS
from unodsl.syntax.tree import Term

_SHORT_FOR = {
    **dict.fromkeys(("anyone", "anybody", "someone", "somebody"), ("any", "everyone")),
    "nobody": ("no", "everyone"),
    "neither": ("not",),
    "nor": ("or",),
    "was": ("is",),
    "were": ("are",),
    **dict.fromkeys(("either", "still", "also", "now", "already", "currently"), ()),
}
# Two words that say no more than one.
_LONG_FOR = {
    ("is", "holding"): "has",
    ("are", "holding"): "have",
    ("has", "got"): "has",
    ("have", "got"): "have",
    ("exactly", "the"): "the",
}
# What a step can do without: it happens at once, and nobody has a choice.
_IDLE = (
    *((modal,) for modal in sorted(MODALS)),
    ("has", "to"), ("have", "to"), ("gets", "to"), ("get", "to"),
    ("immediately",), ("instantly",), ("too",), ("each",),
    ("at", "once"), ("as", "well"), ("straight", "away"), ("right", "away"),
)  # fmt: skip
_DENIABLE = ("is", "are", "can", "may", "has", "have")

# The words that sentences can use besides those of phrases.
SMALL_WORDS = frozenset((
    *ARTICLES, *NUMBERS, *_SHORT_FOR, "got", *_DENIABLE, *(text for idle in _IDLE for text in idle),
    "all", "and", "another", "any", "does", "every", "extra", "in", "my", "no", "not", "of", "or",
    "plain", "plus", "some", "where", "your",
))  # fmt: skip


def rewordings(
    row: Sequence[Term], vocabulary: Collection[str], *, is_step: bool
) -> Iterator[Sequence[Term]]:
    """The row as it is comes first, unless it is a step that may be for several seats."""
    if is_step and words_of(row)[0] == "whoever":
        yield _without_idle_words(_all_who(row))
    for each in (row, *_with_shorter_filter(row, vocabulary)):
        yield each
        plain = _without_idle_words(_all_who(each)) if is_step else list(_written_out(each))
        if plain and words_of(plain) != words_of(each):
            yield plain
        parted = [part for term in plain for part in _parted(term, vocabulary)]
        if len(parted) > len(plain):
            yield parted


def negations(row: Sequence[Term]) -> Iterator[Sequence[Term]]:
    """The row without the `not` after its verb, if it has one."""
    words = words_of(row)
    if "not" in words[2:-1]:
        at = words.index("not", 2)
        if words[at - 1] in ("do", "does"):
            yield [*row[: at - 1], *row[at + 1 :]]
        elif words[at - 1] in _DENIABLE or words[at + 1] == "in":
            yield [*row[:at], *row[at + 1 :]]


def _written_out(row: Sequence[Term]) -> Iterator[Term]:
    words, at = words_of(row), 0
    while at < len(row):
        term, long_for = row[at], _LONG_FOR.get((words[at], "".join(words[at + 1 : at + 2])))
        short_for = (long_for,) if long_for else _SHORT_FOR.get(term.name or "")
        yield from (term,) if short_for is None else (word(text, term.span) for text in short_for)
        at += 2 if long_for else 1


def _all_who(row: Sequence[Term]) -> Sequence[Term]:
    """In a step, `anyone who has …` and `whoever has …` are everyone who has."""
    words, span = words_of(row), row[0].span
    if words[0] == "whoever":
        return [word("everyone", span), word("who", span), *row[1:]]
    length = 2 if words[:2] == ("any", "player") else int(words[0] in ("anyone", "anybody"))
    is_narrowed = length and words[length : length + 1] in (("who",), ("with",), ("holding",))
    return [word("everyone", span), *row[length:]] if is_narrowed else row


def _without_idle_words(row: Sequence[Term]) -> list[Term]:
    words, kept, at = words_of(row), [], 0
    while at < len(row):
        idle = next((idle for idle in _IDLE if words[at : at + len(idle)] == idle), ())
        if not idle or (at == 0 and idle == ("each",)):
            kept.append(row[at])
        at += len(idle) or 1
    return kept


def _parted(term: Term, vocabulary: Collection[str]) -> list[Term]:
    """`next_player` as two words."""
    parts = (term.name or "").split("_")
    is_words = len(parts) > 1 and all(part in vocabulary for part in parts)
    return [word(part, term.span) for part in parts] if is_words else [term]


def _with_shorter_filter(row: Sequence[Term], vocabulary: Collection[str]) -> Iterator[list[Term]]:
    """The parser gives `where` all the rest of the row, of which some may be the phrase's."""
    if len(row) > 2 and row[-2].name == "where":
        for condition, rest in _cuts(row[-1]):
            if any(rest[0].name in (known, known.removesuffix("s")) for known in vocabulary):
                yield [*row[:-1], condition, *rest]


def _cuts(condition: Term) -> Iterator[tuple[Term, list[Term]]]:
    if condition.form == "operator" and condition.word in ("and", "or", "not"):
        for last, rest in _cuts(condition.parts[-1]):
            span = condition.span.to(last.span)
            yield replace(condition, parts=(*condition.parts[:-1], last), span=span), rest
        return
    row = row_of(condition)
    for at in range(len(row) - 1, 0, -1):
        yield phrase(row[:at]), row[at:]
