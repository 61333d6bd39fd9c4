"""Turns `bots/policy.py` into C, so that the thinking bots are written once."""

import ast
import inspect
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

_PACKAGE = "unodsl.bots."
_TYPES = {
    "int": "int64_t ",
    "list[int]": "int64_t *",
    "Observation": "Observation *",
    "Features": "Features *",
}
_SYMBOLS: dict[type[ast.AST], str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "/", ast.Mod: "%", ast.USub: "-",
    ast.Not: "!",
    ast.And: "&&", ast.Or: "||", ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=",
    ast.Gt: ">", ast.GtE: ">=",
}  # fmt: skip
_CALLS = {"min": "lower", "max": "higher"}


def translate(module: ModuleType) -> list[str]:
    """The C for the constants, classes and functions of a module and those that it imports.

    A module with a header of its name beside this file is not translated: that is its C.
    """
    constants, code = [], []
    for name in dict.fromkeys(_imports_first(module.__name__)):
        header = Path(__file__).with_name(f"{name.rpartition('.')[2]}.h")
        if header.exists():
            code.append(header.read_text(encoding="utf-8"))
            continue
        functions = []
        for node in _parse(name):
            match node:
                case ast.Assign([ast.Name(constant)], value):
                    constants.append(f"enum {{ {constant} = {_expr(value)} }};")
                case ast.ClassDef(body=body):
                    fields = [field for field in body if isinstance(field, ast.AnnAssign)]
                    members = " ".join(f"{_type(f.annotation)}{_expr(f.target)};" for f in fields)
                    code.append(f"typedef struct {{ {members} }} {node.name};")
                case ast.FunctionDef():
                    functions.append(node)
        code += [f"{_head(function)};" for function in functions]
        code += [line for function in functions for line in _function(function)]
    return constants + code


@cache
def _parse(module: str) -> list[ast.stmt]:
    return ast.parse(inspect.getsource(import_module(module))).body


def _imports_first(module: str) -> Iterator[str]:
    for node in _parse(module):
        if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith(_PACKAGE):
            yield from _imports_first(node.module)
    yield module


def _type(annotation: ast.expr | None) -> str:
    assert annotation is not None
    return _TYPES.get(text := ast.unparse(annotation), f"const {text} *")


def _head(node: ast.FunctionDef) -> str:
    parameters = ", ".join(_type(arg.annotation) + arg.arg for arg in node.args.args)
    return f"static int64_t {node.name}({parameters})"


def _function(node: ast.FunctionDef) -> list[str]:
    stored = (n for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    own = sorted({name.id for name in stored} - {arg.arg for arg in node.args.args})
    # The body is a block of its own, in which a new structure may take the name of one of these.
    return [
        _head(node),
        "{",
        *(f"int64_t {name} = 0;" for name in own),
        "{",
        *_block(node.body),
        "}}",
    ]


def _block(body: list[ast.stmt]) -> list[str]:
    return [line for stmt in body for line in _statement(stmt)]


def _statement(stmt: ast.stmt) -> list[str]:
    match stmt:
        case ast.Expr(ast.Constant(str())):
            return []
        case ast.Expr(ast.Call() as call):
            return [f"{_expr(call)};"]
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name(structure), [])):
            return [f"{structure} *{name} = &({structure}){{0}};"]
        case ast.Assign([target], value):
            return [f"{_expr(target)} = {_expr(value)};"]
        case ast.AugAssign(target, operator, value):
            return [f"{_expr(target)} {_SYMBOLS[type(operator)]}= {_expr(value)};"]
        case ast.Return(ast.expr() as value):
            return [f"return {_expr(value)};"]
        case ast.If(test, then, otherwise):
            return [f"if ({_expr(test)}) {{", *_block(then), "} else {", *_block(otherwise), "}"]
        case ast.For(ast.Name(item), ast.Call(ast.Name("range"), [count]), body):
            return [f"for ({item} = 0; {item} < {_expr(count)}; {item}++) {{", *_block(body), "}"]
    raise NotImplementedError(f"no C for `{ast.unparse(stmt)}`")


def _expr(expr: ast.expr) -> str:
    match expr:
        case ast.Constant(int(value)):
            return str(value)
        case ast.Name(name):
            return name
        case ast.Attribute(owner, field):
            return f"{_expr(owner)}->{field}"
        case ast.Subscript(items, index):
            return f"{_expr(items)}[{_expr(index)}]"
        case ast.UnaryOp(sign, operand):
            return f"({_SYMBOLS[type(sign)]}{_expr(operand)})"
        case ast.BinOp(left, operator, right):
            return f"({_expr(left)} {_SYMBOLS[type(operator)]} {_expr(right)})"
        case ast.Compare(left, [ast.In()], [ast.Tuple(choices)]):
            return f"({' || '.join(f'{_expr(left)} == {_expr(each)}' for each in choices)})"
        case ast.Compare(left, [comparison], [right]):
            return f"({_expr(left)} {_SYMBOLS[type(comparison)]} {_expr(right)})"
        case ast.BoolOp(junction, terms):
            return f"({f' {_SYMBOLS[type(junction)]} '.join(map(_expr, terms))})"
        case ast.IfExp(test, then, otherwise):
            return f"({_expr(test)} ? {_expr(then)} : {_expr(otherwise)})"
        case ast.Call(ast.Name(function), args):
            return f"{_CALLS.get(function, function)}({', '.join(map(_expr, args))})"
    raise NotImplementedError(f"no C for `{ast.unparse(expr)}`")
