import re

import pytest

from unodsl.diagnostics import Source, Span
from unodsl.syntax.nodes import Scalar
from unodsl.syntax.parser import parse_effect, parse_expression
from unodsl.syntax.tables import GRAMMAR, build_parser

KEYWORDS = re.findall(r'^[A-Z]+: "([a-z]+)"i', GRAMMAR, re.M)


def scalar(text):
    return Scalar(text, Span(Source("code", text), 0, len(text)))


def shape(term):
    name = term.form if term.form in ("group", "phrase") else term.word
    return (name, *map(shape, term.parts)) if term.parts else term.word


def test_the_grammar_has_no_conflicts():
    pytest.importorskip("interegular")
    assert build_parser(strict=True).parse("skip next", start="line").data == "line"


def test_a_keyword_inside_a_word_is_part_of_that_word():
    assert {"or", "in", "if", "not", "stop"} <= set(KEYWORDS)
    for keyword in KEYWORDS:
        for word in (
            f"{keyword}ange",
            f"red{keyword}",
            f"{keyword}_x",
            f"{keyword}2",
            f"{keyword}é",
        ):
            assert shape(parse_expression(scalar(f"red {word}"))) == ("phrase", "red", word)
            assert shape(parse_expression(scalar(f"{word}(x)"))) == (word, "x")
            [statement] = parse_effect(scalar(f"{word} x"))
            assert (statement.keyword, shape(statement.terms[0])) == (
                "command",
                ("phrase", word, "x"),
            )


def test_a_line_that_starts_or_ends_like_a_keyword_is_not_joined_to_its_neighbour():
    effect = parse_effect(scalar("show hand\norange wins\nname color\nandrew goes\nwherever goes"))
    assert len(effect) == 5


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a or b and not c", ("or", "a", ("and", "b", ("not", "c")))),
        ("not(a)", ("not", ("group", "a"))),
        ("a is not b", ("is not", "a", "b")),
        ("next owes -1", ("phrase", "next", "owes", ("-", "1"))),
        ("next owes a - 1", ("phrase", "next", "owes", ("-", "a", "1"))),
        ("skip (next)", ("phrase", "skip", ("group", "next"))),
        ("skip(next)", ("skip", "next")),
        ("p chooses from a where b", ("phrase", "p", "chooses", "from", ("where", "a", "b"))),
    ],
)
def test_terms_bind_as_they_read(text, expected):
    assert shape(parse_expression(scalar(text))) == expected
