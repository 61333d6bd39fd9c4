"""`uno new`."""

import re
import shlex
from pathlib import Path
from typing import Annotated

import typer

from unodsl.compiler.library import SUFFIXES
from unodsl.diagnostics import UnoError, printable
from unodsl.syntax.writing import yaml_text

# What Windows refuses in a file's name is refused everywhere, so that rule files can be shared.
_UNPORTABLE = re.compile(r'[<>:"|?*\\]|^(con|prn|aux|nul|com\d|lpt\d)\.', re.IGNORECASE)


def command(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="The file to make; .yaml is added if need be.")
    ],
) -> None:
    """Make a commented rule file to start from, with one rule and a passing test."""
    path = _path(name.strip())
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(_starter(path))
    except FileExistsError:
        raise UnoError(
            f"{path} exists already, and is left as it is: choose another name"
        ) from None
    quoted = _quoted(str(path))
    print(f"Made {path}. Open it in a text editor, then try:")
    for step in ("validate", "test", "explain", "play --rules"):
        print(f"  uno {step} {quoted}")


def _path(name: str) -> Path:
    path = Path(name)
    has_suffix = name.lower().endswith(SUFFIXES)
    stem = path.name.rpartition(".")[0] if has_suffix else path.name
    if not stem.strip(". ") or name.endswith(("/", "\\")):
        raise UnoError(f"`{name}` is no name for a file: try `uno new friday`")
    path = path if has_suffix else path.with_name(f"{stem}.yaml")
    if _UNPORTABLE.search(path.name) or printable(name) != name:
        raise UnoError(
            f"`{printable(name)}` cannot name a file on every system: "
            "use letters, digits, spaces and hyphens"
        )
    return path


def _starter(path: Path) -> str:
    title = re.sub(r"[-_\s]+", " ", path.stem).strip() or path.stem
    named = yaml_text({"name": title[0].upper() + title[1:]})
    template = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
    filled = {"name: TITLE\n": named, "FILE": _quoted(path.name)}
    return re.sub("|".join(filled), lambda found: filled[found[0]], template)


def _quoted(path: str) -> str:
    """As one would type it to a shell."""
    path = f"./{path}" if path.startswith("-") else path
    return path if re.fullmatch(r"[\w./-]+", path) else shlex.quote(path)
