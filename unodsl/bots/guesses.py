"""Names the choices that bots made by the toss of a coin, so that a result can own up to them."""

from collections import Counter
from collections.abc import Sequence

from unodsl.program.model import Program


def guess_room(program: Program) -> int:
    """Guesses are counted by topic, and after those by the procedure of a move."""
    return program.plugins_topic + 1 + len(program.procedures)


def named_guesses(program: Program, counts: Sequence[int]) -> Counter[str]:
    """Left out are the base's moves, which only ever tie with a file's own, and its naming of a
    colour, which is no more left to chance than the card that the same bot plays."""
    base, found = program.parts[0].span.source, Counter[str]()
    for prompt, count in zip(program.prompts, counts, strict=False):
        in_base = program.sites[prompt.site].span.source == base
        if count and not (in_base and prompt.type.name == "color"):
            message = program.messages[prompt.message]
            found[f"“{message.template}” ({message.owner})"] += count
    of_plugins, *by_procedure = counts[program.plugins_topic :]
    if of_plugins:
        found["the questions that a plugin asks"] = of_plugins
    for action in program.actions:
        if (count := by_procedure[action.run]) and action.span.source != base:
            found[f"whether to take the action `{action.name}`"] += count
    return found
