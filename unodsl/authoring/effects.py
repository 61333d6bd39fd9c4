"""What a file's rules do to the game, against the rules that it builds on. The games are played a
batch at a time, so that the caller can show progress, or stop."""

from dataclasses import dataclass, replace
from typing import Any

from unodsl.authoring.draft import Draft
from unodsl.bots.batch import Batch, Totals, play_batch
from unodsl.compiler.library import DEFAULT_RULESET
from unodsl.compiler.roots import compile_file
from unodsl.diagnostics import Report
from unodsl.engine.game import Rules
from unodsl.plugin.offers import Offers
from unodsl.rulebook.bookkeeping import bookkeeping_rules
from unodsl.simulation.comparison import Column, Comparison
from unodsl.simulation.gather import Gathered
from unodsl.simulation.run import Games
from unodsl.simulation.summary import summarise

ROUNDS = 3000
_BOT, _SEED = "random", 1


@dataclass(frozen=True)
class Played:
    """The first `rounds` under the parent's rules, and the same deals under the file's."""

    rounds: int
    totals: tuple[Totals, Totals]


def parent_of(draft: Draft) -> Rules:
    """For a draft with no error."""
    document = draft.document
    reference = document.text("extends") or document.text("ruleset") or DEFAULT_RULESET
    source = draft.library.find("rulesets", reference, draft.source)
    # The base has no cards to play with.
    document = draft.library.document(source, Report()) if source else document
    if source is None or document.text("extends") == "none":
        source = draft.library.named("rulesets", DEFAULT_RULESET)
    assert source is not None
    return Rules(compile_file(draft.library, source, [], Report()).program)


class Contest:
    """Raises `UnoError` if no number of players suits both, or if the rules break in play."""

    def __init__(self, parent: Rules, own: Rules, offers: Offers) -> None:
        self.sides, self.offers = (parent, own), offers
        games = Games.asked(self.sides, ROUNDS, None, None, [_BOT], _SEED)
        self.whole = Batch(games.bots, games.seed, 0, ROUNDS)

    def play_on(self, played: Played | None, rounds: int) -> Played:
        played = played or Played(0, (Totals(), Totals()))
        batch = replace(self.whole, first=played.rounds, count=min(rounds, ROUNDS - played.rounds))
        before, after = (play_batch(rules, self.offers, batch) for rules in self.sides)
        before.add(played.totals[0])
        after.add(played.totals[1])
        return Played(played.rounds + batch.count, (before, after))

    def findings(self, played: Played) -> dict[str, Any]:
        """Each measure of `uno compare`, and how often in a round each added rule fired."""
        whole = replace(self.whole, count=played.rounds)
        before, after = (
            Column(rules.name, summarise(rules, whole, _SEED, Gathered(totals, played.rounds)))
            for rules, totals in zip(self.sides, played.totals, strict=True)
        )
        known = {*before.summary["fired"], *bookkeeping_rules(self.sides[1].program)}
        return {
            "parent": before.label,
            "rounds": played.rounds,
            "players": len(whole.bots),
            "measures": {
                each.measure.key: {"before": each.before, "after": each.after, "real": each.real}
                for each in Comparison([before, after]).differences(after)
            },
            "fired": [
                {"name": name, "mean": figures["times"] / played.rounds}
                for name, figures in after.summary["fired"].items()
                if name not in known
            ],
        }
