"""The estimates of one run. Its independent cases are its games: rounds, or whole matches."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from unodsl.bots.batch import Batch, Totals
from unodsl.simulation import estimates
from unodsl.simulation.estimates import Mean, Share


class Figures:
    """A figure with one case in each game gets its exact error, and any other the jackknife's."""

    def __init__(self, whole: Batch, totals: Totals, kinds: Sequence[str] = ()) -> None:
        """`kinds` are the cards that were noted, if any."""
        self.kinds, self._cards = kinds, dict[str, dict[str, Share]]()
        self.bots, self.of_matches = whole.bots, whole.matches
        self.trained = list(whole.trained)
        self.totals, self.groups = totals, totals.groups
        self.games = totals.matches if whole.matches else totals.rounds
        self.truncated = totals.truncated_matches if whole.matches else totals.truncated
        self.wins = self._together(f"seat {seat}" for seat in range(len(whole.bots)))

    def mean(self, figure: str) -> Mean:
        """Of `plays`, `points`, `largest_hand` or `largest_debt`, in a round."""
        grouped = estimates.grouped_mean(self.groups["rounds"], self.groups[figure])
        if self.of_matches:
            return grouped
        return replace(estimates.mean_of(getattr(self.totals, figure)), shifts=grouped.shifts)

    def spread_of_plays(self) -> Mean:
        columns = (self.groups[figure] for figure in ("rounds", "plays", "plays_squared"))
        grouped = estimates.grouped_deviation(*columns)
        if self.of_matches:
            return grouped
        return replace(estimates.deviation_of(self.totals.plays), shifts=grouped.shifts)

    def match_rounds(self) -> Mean:
        grouped = estimates.grouped_mean(self.groups["games"], self.groups["rounds"])
        return replace(estimates.mean_of(self.totals.match_rounds), shifts=grouped.shifts)

    def firings(self, name: str) -> Mean:
        totals = self.totals
        if self.of_matches:
            return estimates.grouped_mean(self.groups["rounds"], self.groups[f"fired {name}"])
        return estimates.mean_of_sums(totals.rounds, totals.fired[name], totals.fired_squares[name])

    def blocked(self) -> Share:
        return self._share(self.groups["rounds"], self.groups["blocked"], not self.of_matches)

    def cut_off(self) -> Share:
        return self._share(self.groups["games"], self.groups["cut_off"], one_a_game=True)

    def of_seat(self, seat: int, *, unwon: bool = False) -> Share:
        """Its share of the wins; with `unwon`, a game that nobody won counts as another's win."""
        return self._of_wins(self.groups[f"seat {seat}"], unwon)

    def of_bot(self, bot: str, *, unwon: bool = False) -> Share:
        places = (f"place {place}" for place, name in enumerate(self.bots) if name == bot)
        return self._of_wins(self._together(places), unwon)

    def cards(self, way: str) -> dict[str, Share]:
        """By kind, the share of rounds won by a seat that was `dealt` one, or `played` one.

        Several seats may have the card in one round, and only one of them wins, so the cases are
        not independent even then.
        """
        if way not in self._cards:
            self._cards[way] = {
                kind: self._share(self.groups[name], self.groups[f"won {name}"], one_a_game=False)
                for kind in self.kinds
                for name in [f"{way} {kind}"]
            }
        return self._cards[way]

    def _of_wins(self, wins: Sequence[int], unwon: bool) -> Share:
        nobody = self._together(["cut_off"] if self.of_matches else ["cut_off", "blocked"])
        outcomes = [won + other for won, other in zip(self.wins, nobody, strict=True)]
        # A match can have several winners, and then there are more outcomes than games.
        return self._share(outcomes if unwon else self.wins, wins, sum(outcomes) == self.games)

    def _share(self, cases: Sequence[int], hits: Sequence[int], one_a_game: bool) -> Share:
        grouped = estimates.grouped_share(cases, hits, self.games)
        return Share(grouped.value, sum(cases), shifts=grouped.shifts) if one_a_game else grouped

    def _together(self, figures: Iterable[str]) -> list[int]:
        return [sum(group) for group in zip(*map(self.groups.__getitem__, figures), strict=True)]
