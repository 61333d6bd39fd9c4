"""Upper bounds on values, from which it follows that most expressions cannot fault."""

from unodsl import limits
from unodsl.program.code import Call, Const, Each, Expr, Foreign, Load, Lookup, Mark, Op
from unodsl.program.model import Program
from unodsl.program.walk import operands


def longest(expr: Expr, program: Program) -> int:
    """The most items that a list can have."""
    match expr:
        case Load():
            return len(program.pieces)
        case Each("filter" | "map", _, source) | Op("tail" | "distinct" | "metered", (source, *_)):
            return longest(source, program)
        case Op("seats" | "ring"):
            return program.max_players
        case Op("list" | "only", args):
            return len(args)
        case Op("if", (_, then, otherwise)):
            return max(longest(then, program), longest(otherwise, program))
    return limits.LIST_ITEMS


class Bounds:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._functions: dict[int, bool] = {}

    def can_fault(self, expr: Expr) -> bool:
        """False only if no state makes it fault, the step budget aside."""
        return self._largest(expr) is None

    def _largest(self, expr: Expr) -> int | None:
        """A bound on the size of a number, or of a list's items; None if it may fault."""
        parts: list[int] = []
        for operand in operands(expr):
            if (largest := self._largest(operand)) is None:
                return None
            parts.append(largest)
        match expr:
            case Const(value):
                return abs(value)
            case Lookup(table, of_faces=False):
                return max(map(abs, table))
            case Mark():
                return parts[0]
            case Foreign():
                return None
            case Call(function):
                if function not in self._functions:
                    self._functions[function] = self.can_fault(
                        self.program.functions[function].value
                    )
                return None if self._functions[function] else limits.NUMBER
            case Each("flat", _, source, body):
                size = longest(source, self.program) * longest(body, self.program)
                return parts[1] if size <= limits.LIST_ITEMS else None
            case Each("map"):
                return parts[1]
            case Op():
                return self._result(expr, parts)
        return limits.NUMBER

    def _result(self, op: Op, parts: list[int]) -> int | None:
        largest = limits.NUMBER
        match op.name, op.args:
            case "add" | "sub", _:
                largest = sum(parts)
            case "mul", _:
                largest = parts[0] * parts[1]
            case "sum", (items,):
                largest = parts[0] * longest(items, self.program)
            case "div" | "mod", (_, Const(divisor)) if divisor:
                largest = parts[0] if op.name == "div" else abs(divisor)
            case "div" | "mod" | "need", _:
                return None
            case "range", _ if sum(parts) >= limits.LIST_ITEMS:
                return None
            case "concat", lists if (
                sum(longest(each, self.program) for each in lists) > limits.LIST_ITEMS
            ):
                return None
            case "length" | "seat_count", _:
                largest = limits.LIST_ITEMS
            case "if", _:
                largest = max(parts[1:])
            case "min" | "max" | "least" | "most" | "list" | "at" | "last", _:
                largest = max(parts, default=0)
        return largest if largest <= limits.NUMBER else None
