"""Reads half-typed code as far as the clause that is being typed, and the type that it needs."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from unodsl.authoring.vocabulary import ANY, LIST, Vocabulary
from unodsl.compiler.sentences.reader import STEP
from unodsl.names import fold
from unodsl.program.model import NUMBER, TRUTH, Type

_TOKEN = re.compile(r"\"[^\"\n]*\"?|(?<![\w)])\+\d\w*|\w+\(|[\w.]+|'s\b|[-+*/=!<>]=|\S")
_BINDING = re.compile(r"\b(?:let +(\w+) *=|for +(?:each +)?(\w+) +in\b)(.+?)(?:;|\bdo\b|$)")
_RUNS_ON = re.compile(r"(\b(and|or|where)|[-+*/,=])\s*\n|\n(?=\s*(and|or|where)\b)")
_COUNTING = ("+", "-", "*", "/", "%", "<", ">", "<=", ">=", "+=", "-=", "*=", "/=", "..", "repeat")
_LONGEST_LIST = 6


class Clause(NamedTuple):
    """The finished `words` of a term that must be of the `wanted` type. `ends` holds the keywords
    that may follow it."""

    words: list[str]
    wanted: Type
    ends: tuple[str, ...] = ()


def last_clause(code: str, wanted: Type, vocabulary: Vocabulary) -> Clause | None:
    """Binds the names that are at hand by then. None where only the author knows what comes."""
    code = re.sub(r'("[^"\n]*")|#.*', lambda found: found[1] or "", fold(code))
    *above, line = _RUNS_ON.sub(lambda found: found[0].replace("\n", " "), code).split("\n")
    if wanted != STEP:
        above, line = [], " ".join((*above, line))
    _bind_names([*above, line], vocabulary)
    tokens = _TOKEN.findall(line)
    if line.count('"') % 2:
        _, brace, slot = line.rpartition('"')[2].rpartition("{")
        is_in_slot = brace and "}" not in slot
        return _Reader(vocabulary, ANY).read(_TOKEN.findall(slot)) if is_in_slot else None
    if "let" in tokens[-2:]:
        return None
    return _Reader(vocabulary, wanted).read(tokens)


def _bind_names(lines: Sequence[str], vocabulary: Vocabulary) -> None:
    """A `let` holds for the lines that follow it in its block, and a `for` for those under it."""
    surroundings = vocabulary.surroundings
    indent = len(lines[-1]) - len(lines[-1].lstrip())
    bindings = [found for found in _BINDING.finditer(lines[-1]) if found.end(3) < found.end()][::-1]
    for line in filter(str.strip, reversed(lines[:-1])):
        own = len(line) - len(line.lstrip())
        if own <= indent:
            bindings += [f for f in _BINDING.finditer(line) if f[1] or own < indent][::-1]
            indent = own
    for found in reversed(bindings):
        if type := surroundings.type_of(found[3].strip().removesuffix(":")):
            surroundings.bind(found[1] or found[2], type if found[1] else type.item)


class _Reader:
    def __init__(self, vocabulary: Vocabulary, wanted: Type) -> None:
        self.vocabulary, self.type_of = vocabulary, vocabulary.surroundings.type_of
        self.whole, self.clause = wanted, Clause([], wanted)
        # For each open bracket: the clause around it, and all that stands in it, itself first.
        self.open: list[tuple[Clause, list[str]]] = []

    def read(self, tokens: Sequence[str]) -> Clause:
        for token in tokens:
            for _, inside in self.open:
                inside.append(token)
            self.clause = self._after(token)
        return self.clause

    def _after(self, token: str) -> Clause:
        words, wanted, ends = self.clause
        if token[-1] in "([" and token[0] != '"':
            self.open.append((self.clause, [token]))
            return Clause([], self._argument())
        if token in (")", "]") and self.open:
            outer, inside = self.open.pop()
            group = " ".join(inside)
            return outer._replace(words=[*outer.words, group])
        if token == "," and self.open:
            return Clause([], self._argument())
        if token == "where":
            self._bind_it(words)
            return Clause([], TRUTH, ends)
        if token in ("if", "while") or (token == "not" and not words):
            return Clause([], TRUTH, {"if": ("then",), "while": ("do",)}.get(token, ends))
        if token in ("and", "or") and "between" not in words:
            is_choice = token == "or" and "is" in words and words.index("is") + 1 < len(words)
            kept = words[: words.index("is") + 1] if is_choice else []
            return Clause(kept, STEP if wanted == STEP else TRUTH, ends)
        is_else = token in ("else", "otherwise") and words[-1:] not in (["everyone"], ["everybody"])
        if is_else or token in ("then", "do", ";") or token in ends:
            return Clause([], self.whole)
        if token == "in" and words[:1] == ["for"]:
            return Clause([], LIST, ("do",))
        if token in _COUNTING:
            return Clause([], NUMBER, ("times",) if token == "repeat" else ends)
        if token in ("=", "==", "!="):
            return Clause([], self.type_of(" ".join(words)) or ANY, ends)
        return Clause([*words, token], wanted, ends)

    def _argument(self) -> Type:
        outer, (opening, *inside) = self.open[-1]
        if opening in ("(", "["):
            return (
                outer.wanted if opening == "(" and outer.wanted != STEP and not outer.words else ANY
            )
        for phrase in self.vocabulary.phrases:
            position = inside.count(",")
            if (
                phrase.is_call
                and phrase.forms[0][0] == (opening[:-1],)
                and phrase.blanks[position:]
            ):
                if position and phrase.blanks[position].type == ANY:
                    self._bind_it(inside[: inside.index(",")])
                return phrase.blanks[position].type
        return ANY

    def _bind_it(self, words: Sequence[str]) -> None:
        for length in range(1, min(len(words), _LONGEST_LIST) + 1):
            if (type := self.type_of(" ".join(words[-length:]))) and type.is_list:
                self.vocabulary.surroundings.bind("it", type.item)
                return
