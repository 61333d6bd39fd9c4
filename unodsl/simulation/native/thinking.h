/* Hands a thinking bot its options, as bots/thinking.py does. What it sees and how it decides is
 * translated from bots/policy.py, and comes before this text. */

#define SAME(sort) ((int)sort == (int)SORT_##sort)
_Static_assert(SAME(PLAY) && SAME(MOVE) && SAME(COLOR) && SAME(SEAT) && SAME(CARD) && SAME(OTHER),
               "runtime.h and bots/observation.py must number the sorts of option alike");

typedef struct { int64_t sort; Weights duel, crowd; } Style;

typedef int Watcher(const void *game, V seat, V what, V argument);

typedef struct {
    Run run;
    Watcher *watch;
    const Style *at[SEATS];
    const Traits *traits;
    Observation *observations;
    int64_t *guesses;
    Option options[OPTIONS];
    V best[OPTIONS];
} Bots;

INLINE Bots *bots_of(Game *g) { return (Bots *)g; }
INLINE Zone *hand_of(Game *g, V seat) { return &g->zones[HAND + seat]; }

INLINE void add_option(Observation *s, V sort, V value, V topic) {
    s->sorts[s->options] = sort, s->values[s->options] = value, s->topics[s->options++] = topic;
}

static __attribute__((noinline)) V think(Game *g, V seat) {
    Observation *s = &bots_of(g)->observations[seat];
    const Style *style = bots_of(g)->at[seat];
    V ties = (V)decide(s, bots_of(g)->traits, &style->duel, &style->crowd, &(Senses){g, seat});
    return (V)s->best[below(&g->streams[seat], ties)];
}

static V think_of_answer(Game *g, V seat, V prompt, V sort, const V *options, V count) {
    Observation *s = &bots_of(g)->observations[seat];
    s->options = 0;
    for (V i = 0; i < count; i++) add_option(s, sort, sort == CARD ? face_of(g, options[i]) : options[i], prompt);
    return think(g, seat);
}

/* Of the options just listed. Out of turn, the place after the last is to let them go. */
static V think_of_action(Game *g, V seat, V count, int in_turn) {
    Observation *s = &bots_of(g)->observations[seat];
    s->options = 0;
    for (const Option *option = bots_of(g)->options; count--; option++) {
        if (option->sort == PLAY) add_option(s, in_turn ? PLAY : CUT_IN, face_of(g, option->argument), option->procedure);
        else add_option(s, in_turn ? MOVE : REACT, option->argument, option->procedure);
    }
    if (!in_turn) add_option(s, LET_GO, 0, 0);
    return think(g, seat);
}

/* Gives each note of the round that has just ended its seat's outcome. */
static __attribute__((cold)) void judge_round(Game *g, Notes *notes, V winner, V winners) {
    int64_t outcomes[SEATS], first = notes->judged;
    for (V seat = 0; seat < g->players; seat++) {
        Observation *s = &bots_of(g)->observations[seat];
        outcomes[seat] = g->fault ? outcome(s, bots_of(g)->traits, &(Senses){g, seat}, winner, winners ? winners >> seat & 1 : ABSENT) : 0;
    }
    for (Mark *mark = notes->marks + first; mark < notes->marks + notes->count; mark++) mark->outcome = outcomes[mark->seat];
    notes->judged = notes->count;
}
