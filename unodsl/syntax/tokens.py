"""Tells apart the uses of a keyword by where it stands, which keeps the grammar free of conflicts.

`and` joins conditions or steps, `else` belongs to a value, to a step or to `everyone else`, and a
comma parts arguments, steps or the items of `1, 2 or 3`.
"""

from collections.abc import Iterator, Sequence

from lark import Token

_ENDS_OPERAND = {"NAME", "PLURAL", "NUMBER", "TEXT", "CLOSE", "CLOSE_LIST", "POSSESSIVE"}
_TAKE_ELSE = ("everyone", "everybody", "anyone", "anybody", "someone", "somebody", "nobody")
# Each keyword that heads a block, with the one that ends its heading.
_HEADINGS = {"IF": "THEN", "FOR": "DO", "WHILE": "DO", "REPEAT": "TIMES"}
_DEPTHS = {"OPEN": 1, "OPEN_LIST": 1, "CLOSE": -1, "CLOSE_LIST": -1}


def told_apart(tokens: Sequence[Token], *, in_effect: bool, otherwise: bool) -> list[Token]:
    """With `otherwise`, that word stands for the `else` of a step."""
    sorter = _Sorter(in_effect, otherwise)
    joined = list(_joined(tokens))
    for index, token in enumerate(joined):
        sorter.take(token, joined[index + 1 : index + 3])
    sorter.close_brackets()
    return sorter.sorted


def _as(type: str, token: Token, text: str | None = None) -> Token:
    return Token.new_borrow_pos(type, token if text is None else text, token)


def _joined(tokens: Sequence[Token]) -> Iterator[Token]:
    """`+4` where no sum can be is one word, and `doesn't` is two."""
    taken = -1
    for index, token in enumerate(tokens):
        after = tokens[index + 1] if index + 1 < len(tokens) else None
        follows_operand = index and tokens[index - 1].type in _ENDS_OPERAND
        if index == taken:
            continue
        if token.type == "PLUS" and not follows_operand and after and after[0].isdecimal():
            taken = index + 1
            name = _as("NAME", token, f"+{after}")
            name.end_pos = after.end_pos
            yield name
        elif token.type == "CONTRACTION":
            yield _as("NAME", token, "can" if token[:-3].lower() == "ca" else token[:-3])
            yield _as("NOT", token, "not")
        else:
            yield token


class _Sorter:
    def __init__(self, in_effect: bool, otherwise: bool) -> None:
        self.in_effect, self.otherwise = in_effect, otherwise
        self.sorted: list[Token] = []
        self.depth = self.brackets_added = 0
        # What each conditional value that is open waits for: THEN, and then ELSE.
        self.awaited: list[tuple[int, str]] = []
        self.at_start, self.in_command, self.in_assignment = in_effect, False, False
        self.heading_ends = ""

    def take(self, token: Token, ahead: Sequence[Token]) -> None:
        type, last = token.type, self.sorted[-1] if self.sorted else None
        if type == "NAME" and self.otherwise and token.lower() == "otherwise":
            type = "ELSE"
        if self.at_start and type not in ("ELSE", "THEN"):
            self.at_start, self.heading_ends = False, _HEADINGS.get(type, "")
            self.in_command = not self.heading_ends
        elif self.awaited and self.awaited[-1] == (self.depth, type):
            self.awaited[-1:] = [(self.depth, "ELSE")] if type == "THEN" else []
        elif type == "IF":
            self.open_conditional(token, last)
        elif type == "ELSE" and last and last.lower() in _TAKE_ELSE:
            type = "NAME"
        elif not self.depth:
            type = "" if self.is_each(token, last, ahead) else self.outside_brackets(type, ahead)
        if not type:
            return
        self.depth += _DEPTHS.get(type, 0)
        self.sorted.append(token if type == token.type else _as(type, token))

    def is_each(self, token: Token, last: Token | None, ahead: Sequence[Token]) -> bool:
        """The `each` of `for each other in …`."""
        heads_loop = last is not None and last.type == "FOR" and self.heading_ends == "DO"
        binds = [next.type for next in ahead] == ["NAME", "IN"]
        return heads_loop and binds and token.lower() in ("each", "every")

    def open_conditional(self, token: Token, last: Token | None) -> None:
        """One that is the last term of a phrase gets the brackets that the grammar asks for."""
        if not self.depth and last and last.type in _ENDS_OPERAND:
            self.sorted.append(_as("OPEN", token))
            self.brackets_added += 1
        self.awaited.append((self.depth, "THEN"))

    def close_brackets(self) -> None:
        self.sorted += [_as("CLOSE", self.sorted[-1]) for _ in range(self.brackets_added)]
        self.brackets_added = 0

    def outside_brackets(self, type: str, ahead: Sequence[Token]) -> str:
        """The token's type, or nothing if it is to be left out."""
        following = ahead[0].type if ahead else ""
        if type == "COMMA" and following in ("AND", "OR", "THEN", "ELSE", "DO"):
            return ""
        if type == self.heading_ends or (self.in_effect and type == "SEMICOLON"):
            return self.start_step(type)
        if self.in_effect and type == "ELSE":
            return self.start_step("OTHERWISE")
        if type == "THEN" and self.at_start and self.sorted:
            return ""
        in_plain_command = self.in_command and not self.awaited
        if in_plain_command and type in ("AND", "THEN", "COMMA"):
            return self.start_step("ALSO")
        if self.in_assignment and type in ("THEN", "COMMA"):
            return self.start_step("ALSO")
        if type in ("ASSIGN", "UPDATE", "WHERE"):
            self.in_assignment |= self.in_command and type != "WHERE"
            self.in_command = False
        is_word = type in ("COMMA", "TIMES") or (type == "OR" and in_plain_command)
        return "NAME" if is_word or (type == "DO" and following == "NOT") else type

    def start_step(self, type: str) -> str:
        self.close_brackets()
        self.at_start, self.in_command, self.in_assignment = True, False, False
        self.heading_ends = ""
        return type
