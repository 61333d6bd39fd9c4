"""Turns `bots/policy.py` into C, so that the thinking bots are written once."""

import ast
import inspect
from types import ModuleType

_TYPES = {"int": "int64_t ", "list[int]": "int64_t *", "Sight": "Sight *"}
_SYMBOLS: dict[type[ast.AST], str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "/", ast.USub: "-", ast.Not: "!",
    ast.And: "&&", ast.Or: "||", ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=",
    ast.Gt: ">", ast.GtE: ">=",
}  # fmt: skip
_CALLS = {"min": "lower", "max": "higher"}


def translate(module: ModuleType) -> tuple[list[str], list[str]]:
    """The module's constants, and then its structures and functions."""
    constants, code = [], []
    for node in ast.parse(inspect.getsource(module)).body:
        match node:
            case ast.Assign([ast.Name(name)], value):
                constants.append(f"enum {{ {name} = {_expr(value)} }};")
            case ast.ClassDef(name, body=body):
                fields = [field for field in body if isinstance(field, ast.AnnAssign)]
                members = " ".join(f"{_type(f.annotation)}{_expr(f.target)};" for f in fields)
                code.append(f"typedef struct {{ {members} }} {name};")
            case ast.FunctionDef():
                code += _function(node)
    return constants, code


def _type(annotation: ast.expr | None) -> str:
    assert annotation is not None
    return _TYPES.get(text := ast.unparse(annotation), f"const {text} *")


def _function(node: ast.FunctionDef) -> list[str]:
    parameters = {arg.arg: _type(arg.annotation) for arg in node.args.args}
    stored = (n for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    own = sorted({name.id for name in stored} - parameters.keys())
    head = (
        f"HELPER int64_t {node.name}({', '.join(type + name for name, type in parameters.items())})"
    )
    return [f"{head} {{", *(f"int64_t {name} = 0;" for name in own), *_block(node.body), "}"]


def _block(body: list[ast.stmt]) -> list[str]:
    return [line for stmt in body for line in _statement(stmt)]


def _statement(stmt: ast.stmt) -> list[str]:
    match stmt:
        case ast.Expr(ast.Constant(str())):
            return []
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
        case ast.Compare(left, [comparison], [right]):
            return f"({_expr(left)} {_SYMBOLS[type(comparison)]} {_expr(right)})"
        case ast.BoolOp(junction, terms):
            return f"({f' {_SYMBOLS[type(junction)]} '.join(map(_expr, terms))})"
        case ast.IfExp(test, then, otherwise):
            return f"({_expr(test)} ? {_expr(then)} : {_expr(otherwise)})"
        case ast.Call(ast.Name(function), args):
            return f"{_CALLS.get(function, function)}({', '.join(map(_expr, args))})"
    raise NotImplementedError(f"no C for `{ast.unparse(expr)}`")
