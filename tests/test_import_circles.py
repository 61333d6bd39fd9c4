"""Import-linter orders the packages. This keeps the modules within each one free of circles."""

import ast

from support import ROOT, write

# The checker reads an expression by way of these, and they read their parts by way of the checker.
PARTS = ("calls", "checker", "members", "operators", "spreading", "fixes.unknown")
CHECKER = {
    f"unodsl.compiler.{name}" for name in (*PARTS, "sentences.descriptions", "sentences.reader")
}


def imports_in(package):
    """What each module imports anywhere, in a function or for type checking included."""
    paths = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts): path
        for path in package.rglob("*.py")
    }
    paths = {name.removesuffix(".__init__"): path for name, path in paths.items()}

    def imported(node, path):
        if isinstance(node, ast.Import):
            return [alias.name for alias in node.names]
        if not isinstance(node, ast.ImportFrom):
            return []
        above = path.relative_to(package.parent).parts[: -node.level] if node.level else ()
        module = ".".join([*above, *filter(None, [node.module])])
        names = (f"{module}.{alias.name}" for alias in node.names)
        return [name if name in paths else module for name in names]

    return {
        name: paths.keys()
        & {each for node in ast.walk(ast.parse(path.read_bytes())) for each in imported(node, path)}
        for name, path in paths.items()
    }


def circles_in(package):
    """Each largest set of modules that all lead to each other."""
    imports, reached = imports_in(package), {}
    for module, direct in imports.items():
        reached[module], waiting = set(), list(direct)
        while waiting:
            if (other := waiting.pop()) not in reached[module]:
                reached[module].add(other)
                waiting += imports[other]
    circles = {frozenset(o for o in found if m in reached[o]) for m, found in reached.items()}
    return sorted(sorted(circle) for circle in circles if circle)


def test_only_the_checker_imports_in_a_circle():
    assert [circle for circle in circles_in(ROOT / "unodsl") if not set(circle) <= CHECKER] == []


def test_a_circle_is_found_however_it_is_imported(tmp_path):
    package = tmp_path / "app"
    package.mkdir()
    write(package, "from app import a, e", "__init__.py")
    write(package, "if TYPE_CHECKING:\n    from app.b import B", "a.py")
    write(package, "def later():\n    import app.c", "b.py")
    write(package, "from . import a, d", "c.py")
    write(package, "import os", "d.py")
    write(package, "from app import VERSION", "e.py")
    assert circles_in(package) == [["app", "app.e"], ["app.a", "app.b", "app.c"]]
