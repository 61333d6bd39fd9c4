"""What people write out of habit from Python, JavaScript, Scratch or plain speech, and its
equivalent here. Each rewriting is only a proposal, which the checker then has to accept."""

import re
from collections.abc import Callable, Iterator

from unodsl.compiler.kernel import END_ROUND, NAME_COLOR, WIN
from unodsl.syntax.english import third_person

_Match = re.Match[str]
_Habit = tuple[str, str | Callable[[_Match], str]]

# A name with its dots and calls, and whatever stands between brackets, two deep.
_INSIDE = r"(?:[^()\[\]]|[(\[](?:[^()\[\]]|[(\[][^()\[\]]*[)\]])*[)\]])*?"
_PATH = rf"\b[a-z_]\w*(?:\({_INSIDE}\))?(?:\.[a-z_]\w*)*?"
_SIDE = r"[\w.]+(?:[(\[][^()\[\]]*[)\]][\w.]*)?"
_STEP = r"(?P<lead>^\s*|;\s*|\bthen\s+|\belse\s+|\bdo\s+|\band\s+)"
_UP_TO_NEXT_STEP = r"(?=\s*(?:;|$|\band\b|\belse\b))"
_SOMEONE = r"(?:someone|somebody|anyone|an? (?:other )?(?:player|opponent|victim)|another player)"
_TEXT_FOLLOWS = re.compile(r"\b(say|announce|show|asking|agrees to|judge|print)\b", re.IGNORECASE)


def _as_it(code: str, name: str) -> str:
    return re.sub(rf"(?<![\w.]){re.escape(name)}\b", "it", code.strip())


def _bracketed(code: str) -> str:
    return f"({code})" if re.search(r"\b(and|or)\b", code) else code


def _comprehension(found: _Match) -> str:
    call, item, items = (found["call"] or "").lower(), found["item"], found["items"].strip()
    body, test = _as_it(found["body"], item), _as_it(found["test"] or "", item)
    if call in ("any", "all"):
        body = f"not ({body})" if call == "all" else body
        test = f"{_bracketed(test)} and {_bracketed(body)}" if test else body
        return f"{'not ' * (call == 'all')}any({items} where {test})"
    kept = f"{items} where {test}" if test else items
    if call == "sum" and (body == "1" or re.search(r"[=<>]|\bis\b|\.(wild|numbered)$", body)):
        return f"count({kept})" if body == "1" else f"count(({kept}) where {body})"
    return f"{call}({kept if body == 'it' else f'each({kept}, {body})'})"


def _arrow(found: _Match) -> str:
    items, test = found["items"], _as_it(found["test"], found["item"])
    if found["call"].lower() == "every":
        return f"not any({items} where not ({test}))"
    return f"{'any' * (found['call'].lower() == 'some')}({items} where {test})"


def _extreme(found: _Match) -> str:
    formula = _as_it(found["formula"], found["item"]) if found["item"] else found["formula"]
    return (
        f"{'highest' if found['call'].lower() == 'max' else 'lowest'}({found['items']}, {formula})"
    )


def _index(found: _Match) -> str:
    items, index = found[1], int(found[2])
    if index in (0, -1):
        return f"{'last' if index else 'first'}({items})"
    place = index + 1 if index > 0 else f"count({items}) - {-index - 1}"
    return f"item({items}, {place})"


def _method(found: _Match) -> str:
    arguments = " ".join(_grouped(part) for part in found["rest"].split(",") if part.strip())
    return f"{found['lead']}{found['who']} {third_person(found['verb'])} {arguments}".rstrip()


def _offered(found: _Match) -> str:
    indent, who, verb, rest = found.groups()
    question = f"{verb.capitalize()}{rest.rstrip()}?"
    return f'{indent}if {who} agrees to "{question}" then {who} {third_person(verb)}{rest}'


def _one_word(card: str) -> str:
    return _grouped(re.sub(r"^the |(?<=top) card$", "", card))


def _grouped(code: str) -> str:
    return f"({code.strip()})" if " " in code.strip() else code.strip()


_ANYWHERE: tuple[_Habit, ...] = (
    (r"\s*&&?\s*", " and "),
    (r"\s*\|\|?\s*", " or "),
    (r"===", "=="),
    (r"!==|<>|≠|=/=", "!="),
    (r"≥", ">="),
    (r"≤|=<", "<="),
    (r"!(?=[a-z(])", "not "),
    (r"\bis (?=[<>]|==)", ""),
    (r"\bis not ==?", "!="),
    (r"\bmod\b", "%"),
    (r"\b(?:an? )?(\d+) ?(?:%|percent) (?:chance|of the time)", r"pick(1..100) <= \1"),
    (r"\*(=?) ?0?\.5\b", r"/\1 2"),
    (r"(?<=\d) ?[x×] ?(?=\d)|×", " * "),
    (r"(?<=[\w)]) divided by ", " / "),
    (r"(?<=[\w)]) minus ", " - "),
    (r"[.!?]\s*$", ""),
    (r"\b(?:self|game|state|this)\.", ""),
    (
        rf"(?P<items>{_PATH})\.(?P<call>some|every|filter)"
        rf"\(\(?(?P<item>\w+)\)? *=> *(?P<test>{_INSIDE})\)",
        _arrow,
    ),
    (
        rf"(?:\b(?P<call>\w+)\(\[?|\[)(?P<body>{_INSIDE}) for (?P<item>\w+) in (?P<items>{_INSIDE})"
        rf"(?: if (?P<test>{_INSIDE}))?(?(call)\]?\)|\])",
        _comprehension,
    ),
    (
        rf"\b(?P<call>min|max)\((?P<items>[^,()]+), *key *= *(?:lambda (?P<item>\w+): *)?"
        rf"(?P<formula>{_INSIDE})\)",
        _extreme,
    ),
    (r"\b(?:len|length|size)\(", "count("),
    (rf"({_PATH})\.(?:length|size|count|len)\b(?:\(\))?(?!\()", r"count(\1)"),
    (rf"({_PATH})\.(?:hand_?size|cards_?left|card_?count|num_?cards)\b", r"count(\1.hand)"),
    (rf"({_PATH})\.count\(({_INSIDE})\)", r"count(\1 where it is \2)"),
    (rf"({_PATH})\.(?:includes|contains|has|holds)\(({_INSIDE})\)", r"\1 has \2"),
    (r"\bcount\(([^,()]+), *([^,()]+)\)", r"count(\1 where it is \2)"),
    (r"\.(?:value|rank|face|num)\b", ".number"),
    (r"(?<='s )(?:value|rank)\b|(?<=\bcard )(?:value|rank)\b|\b(?:value|rank)(?= of )", "number"),
    (r"\.(?:type|symbol)\b", ".kind"),
    (rf"({_PATH})\[(-?\d+)\]", _index),
    (r"(\.(?:is_)?\w+)\(\)", r"\1"),
    (r"\b(?:random\.)?(?:randint|random)\((\d+), *(\d+)\)", r"pick(\1..\2)"),
    (
        r"\b(?:pick random|(?:a )?random number (?:from|between)) (\d+) (?:to|and) (\d+)",
        r"pick(\1..\2)",
    ),
    (r"\b(?:random\.choice|choice|random)\(", "pick("),
    (r"\b(\w+) (is not|is|==|!=) p(\d+)\b", r"\1.number \2 \3"),
    (r"\bskipped player\b", "target"),
    (r"\b(\w+)\.(?:owes|owed|debt) > 0\b", r"\1 owes cards"),
    (rf"({_SIDE}) (==|<=?|>=?) ({_SIDE}) (==|<=?|>=?) ", r"\1 \2 \3 and \3 \4 "),
    (
        rf"\b(\w+) (?:chooses|picks) {_SOMEONE} (?:to|who) (\w+) ?(.*)",
        lambda m: f"({m[1]} chooses from opponents) {third_person(m[2])} {m[3]}",
    ),
    (
        rf"= *(?:(\w+) )?(?:chooses?|picks?) {_SOMEONE}",
        lambda m: f"= {m[1] or 'player'} chooses from opponents",
    ),
    (r"= *(\w+) (?:chooses|picks) a card\b", r"= \1 chooses from \1.hand"),
    (r"\b(?:on top of(?! the [\w ]*pile)|onto)\b", "on"),
    (r"^(\s*)(?:card is )?(?:played )?on (.+)", r"\1card is played on \2"),
    (
        r"^(\s*)card is (?!played on)(.+?) (?:played )?on (.+)",
        r"\1card is \2 and card is played on \3",
    ),
)

_IN_VALUES: tuple[_Habit, ...] = (
    (r"^\s*(?:if|when|whenever) (?!.*\bthen\b.*\belse\b)(.*?)(?: then|:)?\s*$", r"\1"),
    (r"(?<![=!<>])=(?![=>])", "=="),
    (r"\bit['’]s\b", "it is"),
    (r"=>", ">="),
    (rf"\b(?:{_SOMEONE}|anybody|you) (?:plays?|puts? down|lays?(?: down)?) ", "card is "),
    (r"\b(as|than|from) (?:the )?last (?:card|one)\b(?! played)", r"\1 the card played on"),
    (
        r"\bboth (?:cards )?are ([\w +]+?)(?= and | or |\s*$)",
        r"card is \1 and card is played on \1",
    ),
    (r"\bthere is ([\w +]+?) (?:on top|showing|on the pile)(?: of the [\w ]*pile)?", r"top is \1"),
    (
        r"\b(?:the )?player (?:is going|goes|would go) out (?:with|on) ([\w +]+?)(?= and |\s*$)",
        r"card is \1 and card is their last card",
    ),
    (
        r"^(\s*)([\w ]+?) and ([\w ]+?) (?:add|adds|sum|sums) (?:up )?to ",
        lambda m: f"{m[1]}{_one_word(m[2])}.number + {_one_word(m[3])}.number == ",
    ),
    (r",? \bbut\b", " and"),
    (r",? \bunless (.+)", r" and not (\1)"),
)

_IN_STEPS: tuple[_Habit, ...] = (
    (r"^(\s*)(?:elif|elsif|elseif)\b", r"\1else if"),
    (r"^\s*(?:end(?: ?(?:if|for|while|repeat))?|\})\s*$", ""),
    (r"^(\s*)\} *", r"\1"),
    (r" *\{\s*$|;\s*$", ""),
    (r"^(\s*)(?:else|otherwise) *[:,] *(?=\S)", r"\1else "),
    (
        r"^(\s*(?:else )?if (?:(?!\bthen\b|\").)+?) *(?::|,(?![^(\[]*[)\]])) +(?!.*\bthen\b)(?=\S)",
        r"\1 then ",
    ),
    (r"^(\s*(?:for|while) [^:\"]+): +(?=\S)", r"\1 do "),
    (r"^(\s*(?:else )?(?:if|while) (?:(?!\bthen\b|\bdo\b).)*?[^=!<>])=(?![=>])", r"\1=="),
    (r"^(\s*)unless (.+?)( then .*|:?\s*)$", r"\1if not (\2)\3"),
    (
        r"^(\s*)(?!if\b|else\b|let\b)([^;=\"]+?),? (?:only )?if (?!.*\b(?:then|else)\b)([^;]+)$",
        r"\1if \3 then \2",
    ),
    (r"^(\s*)(?!if\b|else\b)([^;=\"]+?),? unless ([^;]+)$", r"\1if not (\3) then \2"),
    (r"^(\s*)repeat until ([^,:]+)[,:] +(?=\S)", r"\1while not (\2) do "),
    (r"^(\s*for \w+ in (?:(?!\bdo\b).)+?):? (?=if .+ then )", r"\1 do "),
    (r"^(\s*)repeat until (?!.*\bcard\b)(.+?):?\s*$", r"\1while not (\2)"),
    (rf"^(\s*)for \w+ in range\(({_INSIDE})\)", r"\1repeat \2 times"),
    (r"^(\s*repeat \w+):?\s*$", r"\1 times"),
    (r"^(\s*repeat \w+ times)[:,] +(?=\S)", r"\1 "),
    (r"\bprint\((\".*\")\)", r"say \1"),
    (r"\bf(?=\")", ""),
    (rf"{_STEP}(?:var|const) ", r"\g<lead>let "),
    (r"\blet (\w+) be ", r"let \1 = "),
    (r"([\w.]+)(\+|-)\2", r"\1 \2= 1"),
    (rf"{_STEP}(?:set|change) (?!.*\bby\b)([^;=]+?) (?:to|=) ", r"\g<lead>\2 = "),
    (rf"{_STEP}(?:change|increase|raise) ([^;=]+?) by ", r"\g<lead>\2 += "),
    (rf"{_STEP}(?:decrease|reduce|lower) ([^;=]+?) by ", r"\g<lead>\2 -= "),
    (rf"{_STEP}multiply ([^;=]+?) by ", r"\g<lead>\2 *= "),
    (rf"{_STEP}add ([^;=]+?) to ([^;=]+?){_UP_TO_NEXT_STEP}", r"\g<lead>\3 += \2"),
    (
        rf"{_STEP}(?:subtract|remove) ([^;=]+?) from ([^;=]+?){_UP_TO_NEXT_STEP}",
        r"\g<lead>\3 -= \2",
    ),
    (rf"{_STEP}double ([^;=]+?){_UP_TO_NEXT_STEP}", r"\g<lead>\2 *= 2"),
    (rf"{_STEP}(?:halve|half) ([^;=]+?){_UP_TO_NEXT_STEP}", r"\g<lead>\2 /= 2"),
    (rf"{_STEP}([^;=]+?) (?:is doubled|doubles){_UP_TO_NEXT_STEP}", r"\g<lead>\2 *= 2"),
    (rf"{_STEP}([^;=]+?) is halved{_UP_TO_NEXT_STEP}", r"\g<lead>\2 /= 2"),
    (rf"{_STEP}([^;=]+?) becomes ", r"\g<lead>\2 = "),
    (rf"{_STEP}(?P<who>\w+)\.(?P<verb>\w+)\((?P<rest>{_INSIDE})\)", _method),
    (rf"{_STEP}(?P<verb>\w+)\((?P<who>\w+),(?P<rest>{_INSIDE})\)", _method),
    (rf"{_STEP}(\w+)\(({_INSIDE})\){_UP_TO_NEXT_STEP}", lambda m: f"{m[1]}{m[2]} {m[3]}".rstrip()),
)

# Each of these can go more than one way, so it is tried by itself.
_CHOICES: tuple[_Habit, ...] = (
    (r"\bmin\((?=[^,()]+,)", "lowest("),
    (r"\bmax\((?=[^,()]+,)", "highest("),
    (
        r"^(\s*)(?:it is )?(?:their |the |your |player's )?last card\b(?= and | or |\s*$)",
        r"\1card is their last card",
    ),
    (
        r"\band (?:it is )?(?:their |the |your |player's )?last card\b(?= and | or |\s*$)",
        "and card is their last card",
    ),
    (r"(?<=[\w)]) plus ", " + "),
    (r"(?<=[\w)]) times ", " * "),
    (r"\bsum\(([^,()]+), *([^,()]+)\)", r"\1 + \2"),
    (r"^(\s*)(\w+) = ", r"\1let \2 = "),
    (r"(= [^;=]+?),? and ", r"\1; "),
    (r"^(\s*)((?:the )?(?:\w+ )?\w+) (?:may|can) (?:choose to )?([a-z]+)\b([^;\"{}]*)$", _offered),
)

_EACH_PLAYER = re.compile(
    r"^(\s*)for (?:each|every|all) (?:of )?(?:the )?"
    r"(?P<who>other players?|opponents?|others?|players?)"
    r"(?: do\b|[:,])? *(?P<rest>.*)$",
    re.IGNORECASE,
)
_THAT_ONE = re.compile(
    r"(?<![\w.])(?:(?:the|that) )?(?:other player|opponent|that player)\b", re.IGNORECASE
)
_PLAYER = re.compile(r"(?<![\w.])(?:the )?player\b", re.IGNORECASE)


def rewritten(text: str, number: int, step: str, *, is_effect: bool) -> Iterator[str]:
    """Texts in which the line of that number, counted from 0, may say what was meant."""
    lines = text.split("\n")
    if is_effect and (heading := _EACH_PLAYER.match(lines[number])):
        yield "\n".join(_loop_over_players(lines, number, heading))
        return
    habits = (*_ANYWHERE, *(_IN_STEPS if is_effect else _IN_VALUES))
    code, comment = re.match(r'((?:"[^"]*"|[^#])*?)(\s*#.*|)$', lines[number]).groups()  # type: ignore[union-attr]
    changed = (
        code if _TEXT_FOLLOWS.search(code) else re.sub(r"(?<!\w)([\"'])([\w +]+)\1", r"\2", code)
    )
    changed = re.sub(r"(?<!\w)'([^'\"]*)'", r'"\1"', changed)
    for habit in habits:
        changed = _changed(changed, *habit)
    choices = (
        ()
        if changed != code
        else (_changed(code, *habit) for habit in (*_CHOICES, *_by_step(code, step)))
    )
    for line in (changed, *choices):
        if line != code:
            yield "\n".join([*lines[:number], line + comment, *lines[number + 1 :]])


def _by_step(code: str, step: str) -> Iterator[_Habit]:
    """Words that mean one thing at one step, and another elsewhere."""
    yield (
        r"\b(?:the )?(?:new|chosen|named) colou?r\b",
        "choice" if step == NAME_COLOR else "color",
    )
    last_card = r"\b(?:the )?last card\b(?=\.| is | was | ==)"
    if step in (WIN, END_ROUND):
        yield last_card, "the winning card"
        return
    yield last_card, "the card played on"
    if not re.search(r"(?<!last )\bcard\b", code):
        yield last_card, "card is their last card and card"


def _changed(code: str, pattern: str, new: str | Callable[[_Match], str]) -> str:
    """What stands in quotes is left as it is."""
    quoted = [range(text.start() + 1, text.end() - 1) for text in re.finditer(r'"[^"]*"', code)]

    def change(found: _Match) -> str:
        if any(found.start() in text for text in quoted):
            return found[0]
        return new(found) if callable(new) else found.expand(new)

    return re.sub(pattern, change, code, flags=re.IGNORECASE)


def _loop_over_players(lines: list[str], number: int, heading: _Match) -> Iterator[str]:
    """`for each other player`, whose body calls that seat whatever the heading called it."""
    indent, end = len(heading[1]), number + 1
    while end < len(lines) and len(lines[end]) - len(lines[end].lstrip()) > indent:
        end += 1
    body = [heading["rest"], *lines[number + 1 : end]]
    is_everyone = heading["who"].lower().startswith("player")
    named = _THAT_ONE if any(map(_THAT_ONE.search, body)) else _PLAYER
    if named is _PLAYER and not any(re.match(r"\s*(?:if |the )*player\b", line) for line in body):
        named = _THAT_ONE
    rest, *under = (named.sub("other", line) for line in body)
    yield from lines[:number]
    head = f"{heading[1]}for other in {'players' if is_everyone else 'opponents'}"
    yield f"{head} do {rest}" if rest else head
    yield from (*under, *lines[end:])
