/* What the generated `observe` and tables of actions are made of; see stretches.py and actions.py. */

enum { SEES_NONE, SEES_TOP, SEES_ALL };
enum { TAKES_NOTHING, TAKES_CARD, TAKES_SEAT };

/* Of one action: by face or by seat, its place and whether it can lead to a question; and the place
 * of its first hidden card. */
typedef struct { const V *places, *asks; V takes, first_rank; } Forms;
/* Of one prompt: the options that have places of their own, and the first place by rank. */
typedef struct { const V *options, *places; V count, first_rank; } Answers;

INLINE V seat_on(V seat, V steps) { return seat + steps - (seat + steps >= PLAYERS ? PLAYERS : 0); }
INLINE V steps_to(V seat, V other) { return other - seat + (other < seat ? PLAYERS : 0); }

INLINE V is_revealed(Game *g, V seat, V card) { return REVEALED(g, card) >> seat & 1; }

/* The place from which a zone's cards are seen. */
INLINE V first_seen(List cards, V seen) {
    return seen == SEES_ALL ? 0 : cards.size - (seen == SEES_TOP && cards.size);
}

INLINE V lies_open(List cards, V seen, V card) {
    return contains(tail(cards, cards.size - first_seen(cards, seen)), card);
}

static V is_seen(Game *g, V seat, V card);

INLINE void add_seat(V *out, V seat, V other) {
    if (other >= 0) out[steps_to(seat, other)] += 1;
}

INLINE void add_name(V *out, const V *places, V value) {
    if (value >= 0 && places[value] >= 0) out[places[value]] += 1;
}

INLINE void add_card(V *out, Game *g, V seat, V card) {
    if (card >= 0 && is_seen(g, seat, card)) out[face_of(g, card)] += 1;
}

INLINE void add_faces(V *out, Game *g, V seat, List cards, V seen) {
    V first = first_seen(cards, seen);
    for (V i = 0; i < first; i++)
        if (RARELY(is_revealed(g, seat, cards.at[i]))) out[face_of(g, cards.at[i])] += 1;
    for (V i = first; i < cards.size; i++) out[face_of(g, cards.at[i])] += 1;
}

INLINE void add_backs(V *out, Game *g, V seat, List cards, V seen) {
    for (V i = first_seen(cards, seen); i < cards.size; i++) {
        V card = cards.at[i], back = SIDES_0[card] == face_of(g, card) ? SIDES_1[card] : SIDES_0[card];
        if (back >= 0) out[back] += 1;
    }
}
