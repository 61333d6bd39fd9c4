"""Lark's parse tables, which take longer to build than a rule file takes to check."""

import zlib
from functools import cache
from pathlib import Path

import lark
import platformdirs

GRAMMAR = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")


def build_parser(**options: object) -> lark.Lark:
    return lark.Lark(GRAMMAR, parser="lalr", lexer="basic", start=["line", "expression"], **options)


@cache
def parser() -> lark.Lark:
    # Lark's own default is the shared temporary folder, where a stranger could plant a pickle.
    try:
        folder = platformdirs.user_cache_path("unodsl")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        stored = folder / f"grammar-{zlib.crc32(GRAMMAR.encode()):08x}-{lark.__version__}"
        return build_parser(cache=str(stored))
    except OSError:
        return build_parser()
