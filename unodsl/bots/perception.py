"""From the senses to an `Observation`. This is turned into C: see `policy`."""

from unodsl.bots.observation import ABSENT, RECENT, Observation, Traits, within
from unodsl.bots.senses import Senses, faces_in, seat_beside, size_of, value_of


def remember(s: Observation, t: Traits, eyes: Senses) -> int:
    """Works out which colours the others can hold, from how their hands have changed.

    One who draws on a colour is taken to have had neither that colour nor a wild, so only cards
    that come later can be such. The top card is taken to be the previous player's, if their hand
    has shrunk.
    """
    now = value_of(eyes, t.round, 0)
    judge_challenge(s, t, eyes, now)
    previous = seat_beside(eyes, s.seat, 1 - value_of(eyes, t.clockwise, 0))
    for seat in range(t.players):
        if seat != s.seat:
            size = size_of(eyes, t.hand, seat)
            lack = value_of(eyes, t.drew_on, seat) if t.drew_on != ABSENT else ABSENT
            if now != s.round:
                s.last_lack[seat] = ABSENT
                s.named[seat] = ABSENT
            gained = size - s.last_size[seat] if now == s.round else size
            row = seat * (t.colors + 1)
            if gained < 0 and seat == previous:
                note_play(s, t, eyes, seat)
            if gained or now != s.round:
                for color in range(t.colors + 1):
                    s.possible[row + color] = min(s.possible[row + color] + max(gained, 0), size)
            if lack != ABSENT and (lack != s.last_lack[seat] or gained == 1):
                # A single card was drawn on that colour and kept, so it did not fit either.
                since = gained if gained > 1 and now == s.round else 0
                s.possible[row + lack] = since
                s.possible[row + t.colors] = since
            s.last_size[seat] = size
            s.last_lack[seat] = lack
    s.decisions = s.decisions if now == s.round else 0
    s.round = now
    return 0


def judge_challenge(s: Observation, t: Traits, eyes: Senses, now: int) -> int:
    """One that left the seat with more cards has failed."""
    for seat in range(0 if s.round else t.players):
        s.honesty[seat] = 0
    if now == s.round and s.accused != ABSENT:
        failed = size_of(eyes, t.hand, s.seat) > s.held_then
        s.honesty[s.accused] = within(s.honesty[s.accused] + (1 if failed else -1), 3)
    s.accused = ABSENT
    return 0


def note_play(s: Observation, t: Traits, eyes: Senses, seat: int) -> int:
    piled = faces_in(eyes, t.discard, 0, s.pile, 0)
    if piled:
        top = s.pile[piled - 1]
        place = seat * (t.colors + 1) + t.color[top]
        s.possible[place] = max(s.possible[place] - 1, 0)
        if t.leaves[top] == t.colors:
            s.named[seat] = value_of(eyes, t.in_force, 0)
    return 0


def perceive(s: Observation, t: Traits, eyes: Senses) -> int:
    """All but what `remember` has just seen to."""
    s.color = value_of(eyes, t.in_force, 0)
    in_debt = value_of(eyes, t.debt_seat, 0) == s.seat
    s.owed = max(value_of(eyes, t.debt_amount, 0), 0) if in_debt else 0
    s.phase = max(value_of(eyes, t.phase, 0), 0) if t.phase != ABSENT else 0
    s.held = faces_in(eyes, t.hand, s.seat, s.hand, 0)
    s.piled = faces_in(eyes, t.discard, 0, s.pile, 0)
    see_rivals(s, t, eyes)
    if s.round > 1:
        see_scores(s, t, eyes)
    else:
        s.lead = 0
        s.top_score = 0
    return count_cards(s, t)


def see_rivals(s: Observation, t: Traits, eyes: Senses) -> int:
    clockwise = value_of(eyes, t.clockwise, 0)
    s.rivals = 0
    # With everyone else out, the next seat stands in.
    s.seats[0] = seat_beside(eyes, s.seat, clockwise)
    seat = s.seat
    for _ in range(t.players - 1):
        seat = seat_beside(eyes, seat, clockwise)
        if not value_of(eyes, t.out, seat):
            s.seats[s.rivals] = seat
            s.rivals += 1
    s.rivals = max(s.rivals, 1)
    s.smallest = s.last_size[s.seats[0]]
    seen = 0
    for i in range(s.rivals):
        seat = s.seats[i]
        s.sizes[i] = s.last_size[seat]
        s.lacks[i] = s.last_lack[seat]
        s.partners[i] = t.allied[s.seat * t.players + seat]
        s.smallest = min(s.smallest, s.sizes[i])
        s.first_shown[i] = seen
        s.shown[i] = faces_in(eyes, t.hand, seat, s.open_cards, seen) if t.shows_hands else 0
        seen += s.shown[i]
    return 0


def see_scores(s: Observation, t: Traits, eyes: Senses) -> int:
    own = value_of(eyes, t.score, s.seat)
    s.top_score = own
    met = 0
    s.lead = 0
    for seat in range(t.players):
        if seat != s.seat and not t.allied[s.seat * t.players + seat]:
            theirs = value_of(eyes, t.score, seat)
            s.top_score = max(s.top_score, theirs)
            ahead = (own - theirs) * t.scoring
            s.lead = min(s.lead, ahead) if met else ahead
            met = 1
    return 0


def count_cards(s: Observation, t: Traits) -> int:
    for color in range(t.colors + 1):
        s.own_color[color] = 0
        s.recent_color[color] = 0
        s.unseen_color[color] = t.color_copies[color]
        s.unseen_harm[color] = t.harm_copies[color]
    for kind in range(t.kinds):
        s.own_kind[kind] = 0
        s.unseen_kind[kind] = t.kind_copies[kind]
    for i in range(s.held):
        s.own_color[t.color[s.hand[i]]] += 1
        s.own_kind[t.kind[s.hand[i]]] += 1
    shown = s.first_shown[s.rivals - 1] + s.shown[s.rivals - 1]
    strike_off(s, t, s.hand, s.held)
    strike_off(s, t, s.pile, s.piled)
    strike_off(s, t, s.open_cards, shown)
    s.unseen = max(t.cards - s.held - s.piled - shown, 1)
    s.recent_harm = 0
    for i in range(min(s.piled, RECENT)):
        face = s.pile[s.piled - 1 - i]
        s.recent_color[t.color[face]] += 1
        s.recent_harm += t.harm[face]
    return 0


def strike_off(s: Observation, t: Traits, faces: list[int], count: int) -> int:
    for i in range(count):
        face = faces[i]
        s.unseen_color[t.color[face]] -= 1
        s.unseen_kind[t.kind[face]] -= 1
        if t.harm[face]:
            s.unseen_harm[t.color[face]] -= 1
    return 0


def prospects(s: Observation, t: Traits) -> int:
    """A rough chance of winning the match, in thousandths. A lead counts more near the end."""
    size = max(s.lead, -s.lead)
    edge = 500 * size // (size + max(t.goal - s.top_score, 0) // 2 + t.goal // 8 + 1)
    return 500 + edge if s.lead > 0 else 500 - edge


def outcome(s: Observation, t: Traits, eyes: Senses, winner: int, match_won: int) -> int:
    """How well the round that has just ended went for the seat, from 0 to 1,000.

    A first round is played to be won, and later ones for the match, if points decide it.
    `match_won` is absent while the match goes on.
    """
    if s.round > 1 and t.scoring:
        before = prospects(s, t)
        see_scores(s, t, eyes)
        after = prospects(s, t) if match_won == ABSENT else match_won * 1000
        return 500 + within(after - before, 500)
    if winner == ABSENT:
        return 1000 // t.players
    return 1000 if winner == s.seat or t.allied[s.seat * t.players + winner] else 0
