/* What a thinking bot sees, and how it picks. In Python this is bots/thinking.py; the ratings
 * themselves are translated from bots/policy.py, and come before this text. */

#define SAME(sort) ((int)sort == (int)SORT_##sort)
_Static_assert(SAME(PLAY) && SAME(MOVE) && SAME(COLOR) && SAME(SEAT) && SAME(CARD) && SAME(OTHER),
               "runtime.h and bots/policy.py must number the sorts of option alike");

typedef struct { int64_t sort; Weights duel, crowd; } Style;

struct Bots {
    const Style *at[SEATS];
    const Traits *traits;
    Observation observation;
    int64_t hand[CARDS], pile[CARDS], sizes[SEATS], lacks[SEATS];
    int64_t by_color[4][COLORS + 1], by_kind[2][KINDS];
    Option options[OPTIONS];
    V best[OPTIONS + MOST_ITEMS + 1];
};

INLINE Zone *hand_of(Game *g, V seat) { return &g->zones[HAND + seat]; }

static void set_up_observation(Bots *bots) {
    bots->observation = (Observation){
        .hand = bots->hand, .pile = bots->pile, .sizes = bots->sizes, .lacks = bots->lacks,
        .own_color = bots->by_color[0], .unseen_color = bots->by_color[1],
        .unseen_harm = bots->by_color[2], .recent_color = bots->by_color[3],
        .own_kind = bots->by_kind[0], .unseen_kind = bots->by_kind[1],
    };
}

static const Weights *observe(Game *g, V seat, V steady_plays) {
    Bots *bots = g->bots;
    Observation *s = &bots->observation;
    const Zone *hand = hand_of(g, seat), *pile = &g->zones[DISCARD];
    s->color = COLOR_IN_FORCE(g);
    s->owed = DEBT_SEAT(g) == seat ? higher(DEBT_AMOUNT(g), 0) : 0;
    s->phase = higher(PHASE(g), 0);
    s->steady_plays = steady_plays;
    s->held = hand->size;
    s->piled = DISCARD_IS_SEEN ? pile->size : 0;
    for (V i = 0; i < s->held; i++) s->hand[i] = face_of(g, hand->at[i]);
    for (V i = 0; i < s->piled; i++) s->pile[i] = face_of(g, pile->at[i]);
    s->rivals = 0;
    for (V other = seat; (other = beside(g, other, CLOCKWISE(g))) != seat;) {
        /* With everyone else out, the next seat stands in. */
        if (!s->rivals && other != beside(g, seat, CLOCKWISE(g)) && (OUT(g) >> other & 1)) continue;
        s->sizes[s->rivals] = hand_of(g, other)->size;
        s->lacks[s->rivals] = DREW_ON(g, other);
        s->rivals += !(OUT(g) >> other & 1);
    }
    s->rivals = higher(s->rivals, 1);
    count_cards(s, bots->traits);
    return s->rivals == 1 ? &bots->at[seat]->duel : &bots->at[seat]->crowd;
}

/* Keeps the places of the best ratings so far in `bots->best`, and returns how many there are. */
INLINE V weigh(Bots *bots, V ties, int64_t *highest, int64_t rating, V place) {
    if (!ties || rating > *highest) ties = 0, *highest = rating;
    if (rating == *highest) bots->best[ties++] = place;
    return ties;
}

static __attribute__((noinline)) V think_of_answer(Game *g, V seat, V sort, const V *options, V count) {
    Bots *bots = g->bots;
    const Weights *weights = observe(g, seat, 0);
    int64_t highest = 0;
    V ties = 0;
    for (V i = 0; i < count; i++) {
        V value = options[i], plain = sort == OTHER || value < 0 || (sort == SEAT && value == seat);
        if (!plain) value = sort == CARD ? face_of(g, value) : sort == SEAT ? hand_of(g, value)->size : value;
        ties = weigh(bots, ties, &highest, rate(&bots->observation, bots->traits, weights, plain ? OTHER : sort, value), i);
    }
    return bots->best[below(&g->streams[seat], ties)];
}

static V think_of_move(Game *g, V seat, V moves) {
    Bots *bots = g->bots;
    const Option *options = bots->options;
    V plays = 0, last_play = 0, steady_plays = 0, ties = 0;
    int64_t highest = 0;
    if (moves == 1) return 0;
    for (V i = 0; i < moves; i++) {
        if (options[i].sort != PLAY) continue;
        V face = face_of(g, options[i].argument), color = bots->traits->color[face];
        plays++, last_play = i;
        steady_plays += !bots->traits->wild[face] && color == COLOR_IN_FORCE(g);
    }
    if (steady_plays && plays == 1) return last_play;
    const Weights *weights = observe(g, seat, steady_plays);
    for (V i = 0; i < moves; i++) {
        V face = options[i].sort == PLAY ? face_of(g, options[i].argument) : 0;
        ties = weigh(bots, ties, &highest, rate(&bots->observation, bots->traits, weights, options[i].sort, face), i);
    }
    return bots->best[below(&g->streams[seat], ties)];
}
