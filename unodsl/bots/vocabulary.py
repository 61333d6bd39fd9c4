"""Numbers and names the cues of some rules. A trained bot's file goes by the names."""

from dataclasses import dataclass

from unodsl.bots import cues
from unodsl.program.model import Program, Prompt, Variable

# Larger numbers are known to a bot only by their size.
_NUMBERS = 21
_MOST_GAUGES = 40
_SEATS = ("itself", "a partner", "the next player", "the previous player", "another player")


@dataclass(frozen=True)
class Vocabulary:
    """The fields after `names` are those of `Traits`."""

    names: list[str]
    action_cue: list[int]
    question_cue: list[int]
    answer_cues: list[int]
    gauge_cue: int
    gauge_variable: list[int]
    gauge_sort: list[int]


def question_name(program: Program, prompt: Prompt) -> tuple[str, str, str]:
    """All that a view tells of which question it is: its rule, its text and what it asks for."""
    message = program.messages[prompt.message]
    return message.owner, message.template, prompt.type.name


def vocabulary_of(program: Program) -> Vocabulary:
    names: list[str] = []
    for kind in program.kinds:
        names.append(f"play {kind.name}")
        names += [f"keep {n} of {kind.name}" for n in range(1, cues.COPIES_KEPT + 1)]
    names += [f"keep the color {color}" for color in program.colors]
    action_cue = [0] * len(program.procedures)
    for action in program.actions:
        action_cue[action.run] = len(names)
        names.append(f"action {action.name}")
    firsts: dict[tuple[str, str, str], int] = {}
    for prompt in program.prompts:
        if (question := question_name(program, prompt)) not in firsts:
            firsts[question] = len(names)
            answers = ("(by size)", "(none)", *_answers(program, prompt))
            names += [f"{question[0]} asks for a {question[2]}: {question[1]} {a}" for a in answers]
    gauges = [
        (index, sort, f"{whose} {variable.name}")
        for index, variable in enumerate(program.variables)
        for sort, whose in _gauges(program, variable)
    ][:_MOST_GAUGES]
    return Vocabulary(
        [*names, *(name for _, _, name in gauges)],
        action_cue,
        [firsts[question_name(program, prompt)] for prompt in program.prompts],
        [len(_answers(program, prompt)) for prompt in program.prompts],
        len(names),
        [index for index, _, _ in gauges],
        [sort for _, sort, _ in gauges],
    )


def _answers(program: Program, prompt: Prompt) -> tuple[str, ...]:
    match prompt.type.name:
        case "truth":
            return "no", "yes"
        case "number":
            return tuple(map(str, range(_NUMBERS)))
        case "seat":
            return _SEATS
        case "card":
            return tuple(kind.name for kind in program.kinds)
        case "face":
            return tuple(card.name for card in program.faces)
    return program.names_of(prompt.type)


def _gauges(program: Program, variable: Variable) -> list[tuple[int, str]]:
    """What a seat may know of a variable or a zone that the base does not have."""
    if not variable.span or variable.span.source == program.parts[0].span.source:
        return []
    if variable.is_zone:
        sizes = [(cues.OWN_SIZE, "own"), (cues.NEXT_SIZE, "the next player's")]
        return sizes if variable.per == "seat" else [(cues.TABLE_SIZE, "the")]
    if variable.per == "card" or variable.type.name in ("card", "face", "seat"):
        return []
    if variable.per == "table":
        return [(cues.TABLE_VALUE, "the")] if variable.seen_by == "everyone" else []
    seen = {"owner": 1, "everyone": 2}.get(variable.seen_by, 0)
    return [(cues.OWN_VALUE, "own"), (cues.NEXT_VALUE, "the next player's")][:seen]
