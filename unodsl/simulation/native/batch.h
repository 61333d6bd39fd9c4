/* The bots, the order in which they act, and the totals. In Python these are bots/order.py,
 * bots/simple.py and bots/batch.py. The generated code and thinking.h come before this text. */

enum { RANDOM, CHAOS, THINKING };
/* A library for `random` alone, with no watcher, takes half the time to build. */
#define IS(style, kind) (ONLY_RANDOM ? kind == RANDOM : (style)->sort == kind)
#define IS_WATCHED(g) (!ONLY_RANDOM && RARELY(bots_of(g)->watch))
enum { ANSWERED = -1, ROUND_ENDED = -2 };
enum { HISTOGRAMS = 5, BUCKETS = 2048, SPILLS = 16384 };

/* One group's sums: `Groups` in bots/batch.py. */
typedef struct {
    int64_t games, rounds, plays, plays_squared, points, largest_hand, largest_debt, blocked, cut_off;
    int64_t by_seat[SEATS], by_place[SEATS], cards[CARD_FLAGS][2], fired[COUNTERS + 1];
} Group;

/* A figure outside the buckets goes into `spills`, as its histogram and its value. */
typedef struct {
    int64_t games, rounds, blocked, truncated, truncated_matches, fault, site, spilled;
    int64_t wins[4][SEATS], fired[2][COUNTERS + 1];
    int64_t histograms[HISTOGRAMS][BUCKETS], spills[SPILLS][2];
    Group groups[GROUPS];
} Totals;

static __attribute__((cold)) void report(Game *g, V seat, V what, V argument) {
    if (!bots_of(g)->watch(g, seat, what, argument)) bots_of(g)->watch = NULL;
}

static V answer(Game *g, V seat, V prompt, V sort, const V *options, V count) {
    int thinks = IS(bots_of(g)->at[seat], THINKING);
    V place = thinks ? think_of_answer(g, seat, prompt, sort, options, count) : below(&g->streams[seat], count);
    bots_of(g)->guesses[prompt] += !thinks;
    if (IS_WATCHED(g)) report(g, seat, ANSWERED, place);
    return place;
}

static V win_race(Game *g, V prompt, const V *seats, V count) { return below(&g->order, count); }

INLINE void begin_action(Game *g, V seat, Option option) {
    if (IS_WATCHED(g)) report(g, seat, option.procedure, option.argument);
    g->actions++;
    g->steps = MOST_STEPS;
}

INLINE void take(Game *g, V *frame, V seat, Option option) {
    begin_action(g, seat, option);
    run_action(g, frame, seat, option);
}

/* Offers the seat the options just listed. Returns whether it took one. */
static int offer(Game *g, V *frame, V seat, V count) {
    const Style *style = bots_of(g)->at[seat];
    uint64_t *stream = &g->streams[seat];
    if (IS(style, CHAOS) && !below(stream, 2)) return 0;
    if (!ONLY_RANDOM && style->crowd.lapses && below(stream, 100) < style->crowd.lapses) return 0;
    V place = IS(style, THINKING) ? think_of_action(g, seat, count, 0) : below(stream, count);
    if (place >= count) return 0;
    begin_action(g, seat, bots_of(g)->options[place]);
    run_out_of_turn(g, frame, seat, bots_of(g)->options[place]);
    return 1;
}

static __attribute__((noinline)) int window(Game *g, V *frame) {
    Option *options = bots_of(g)->options;
    V eager[SEATS], waiting = 0, count;
    for (V seat = 0; seat < g->players && may_call(g, frame); seat++)
        if ((count = calls(g, frame, seat, options))) offer(g, frame, seat, count);
    if (!window_is_open(g, frame)) return 0;
    for (uint32_t left = may_react(g, frame); left; left &= left - 1)
        if (reactions(g, frame, __builtin_ctz(left), options)) eager[waiting++] = __builtin_ctz(left);
    if (waiting > 1) shuffle(&g->order, eager, waiting);
    for (V i = 0; i < waiting; i++)
        if (offer(g, frame, eager[i], reactions(g, frame, eager[i], options))) return 1;
    return 0;
}

static __attribute__((noinline)) void move_among_any(Game *g, V *frame, V seat) {
    Bots *bots = bots_of(g);
    Option *options = bots->options;
    V count = moves(g, frame, seat, options), all = count, place, plays = 0;
    if (window_is_open(g, frame)) {
        all += calls(g, frame, seat, options + all);
        all += reactions(g, frame, seat, options + all);
    }
    if (!count) leave(g, FAULT_STUCK, seat);
    if (bots->at[seat]->sort == THINKING) {
        place = think_of_action(g, seat, count, 1);
    } else if (bots->at[seat]->sort == CHAOS) {
        place = below(&g->streams[seat], all);
    } else {
        for (V i = 0; i < count; i++) if (options[i].sort == PLAY) bots->best[plays++] = i;
        place = below(&g->streams[seat], plays ? plays : count);
        place = plays ? bots->best[place] : place;
    }
    take(g, frame, seat, options[place]);
}

/* With `random` in every seat, other moves are listed only if no card can be played. */
INLINE void move_among_random(Game *g, V *frame, V seat) {
    Option *options = bots_of(g)->options;
    g->steps = MOST_STEPS;
#ifdef PLAY_PROCEDURE
    Faces faces = playable_faces(g, frame, seat);
    if (faces) {
        V card = showing(g, hand_of(g, seat), any_face(&g->streams[seat], faces));
        begin_action(g, seat, (Option){PLAY_PROCEDURE, card, PLAY});
        run_play(g, frame, seat, card);
        return;
    }
#else
    V plays = card_moves(g, frame, seat, options);
    if (plays) {
        take(g, frame, seat, options[below(&g->streams[seat], plays)]);
        return;
    }
#endif
    V count = other_moves(g, frame, seat, options);
    if (RARELY(!count)) leave(g, FAULT_STUCK, seat);
    Option option = options[count > 1 ? below(&g->streams[seat], count) : 0];
    begin_action(g, seat, option);
    run_other_move(g, frame, seat, option);
}

static __attribute__((noinline)) void play_on(Game *g, V *frame, int all_random, int by_last_seat) {
    g->actions = g->depth = 0;
    g->steps = MOST_STEPS;
    begin_round(g, frame, by_last_seat);
    while (g->actions < ROUND_ACTIONS) {
        if (window_is_open(g, frame) && window(g, frame)) continue;
        if (ONLY_RANDOM || all_random) move_among_random(g, frame, TURN(g));
        else move_among_any(g, frame, TURN(g));
    }
}

/* Leaves `g->fault` as 0 for a round that is cut off, CLOSED, or a fault. */
static __attribute__((noinline)) void play_round(Game *g, V *frame, int all_random, int by_last_seat) {
    jmp_buf escape;
    ESCAPE(g) = &escape, g->fault = 0;
    if (!SET_JUMP(escape)) play_on(g, frame, all_random, by_last_seat);
}

INLINE void count_in(Totals *totals, int histogram, int64_t value) {
    if (RARELY((uint64_t)value >= BUCKETS)) {
        totals->spills[totals->spilled][0] = histogram;
        totals->spills[totals->spilled++][1] = value;
    } else {
        totals->histograms[histogram][value]++;
    }
}

INLINE void game_won(Game *g, Group *group, V seat, V turned) {
    group->by_seat[seat]++, group->by_place[(seat + turned) % g->players]++;
}

static void score_round(Game *g, Totals *totals, Group *group, V turned, int of_match) {
    int64_t points = 0;
    for (V seat = 0; seat < g->players; seat++)
        for (V i = 0; i < hand_of(g, seat)->size; i++) points += POINTS[face_of(g, hand_of(g, seat)->at[i])];
    totals->rounds++;
    count_in(totals, 0, PLAYS(g));
    count_in(totals, 1, points);
    count_in(totals, 2, LARGEST_HAND(g));
    count_in(totals, 3, LARGEST_DEBT(g));
    group->rounds++, group->points += points;
    group->plays += PLAYS(g), group->plays_squared += (int64_t)PLAYS(g) * PLAYS(g);
    group->largest_hand += LARGEST_HAND(g), group->largest_debt += LARGEST_DEBT(g);
    for (int i = 0; of_match && i < COUNTERS; i++) group->fired[i] += g->v[FIRST_COUNTER + i];
    for (int i = 0; i < COUNTERS; i++) {
        int64_t times = g->v[FIRST_COUNTER + i];
        totals->fired[0][i] += times;
        totals->fired[1][i] += times * times;
    }
    V winner = ROUND_WINNER(g);
    for (int i = 0; i < CARD_FLAGS; i++) {
        uint32_t seats = (uint32_t)g->v[CARD_SLOTS[i]];
        group->cards[i][0] += __builtin_popcount(seats);
        group->cards[i][1] += g->fault && winner >= 0 && seats >> winner & 1;
    }
    if (!g->fault) {
        totals->truncated++, group->cut_off += !of_match;
    } else if (winner < 0) {
        totals->blocked++, group->blocked++;
    } else {
        totals->wins[0][winner]++, totals->wins[1][(winner + turned) % g->players]++;
        if (!of_match) game_won(g, group, winner, turned);
    }
}

static void score_match(Game *g, Totals *totals, Group *group, V turned) {
    V winners = g->fault ? WON(g) & ((1 << g->players) - 1) : 0;
    count_in(totals, 4, ROUND(g));
    totals->truncated_matches += !winners, group->cut_off += !winners;
    for (V seat = 0; seat < g->players; seat++) {
        if (!(winners >> seat & 1)) continue;
        totals->wins[2][seat]++, totals->wins[3][(seat + turned) % g->players]++;
        game_won(g, group, seat, turned);
    }
}

typedef struct {
    uint64_t seed, first;
    int64_t count, players, matches;
    const Style *styles;
    const Traits *traits;
    Observation *observations;
    int64_t *guesses;
    Notes *notes;
    Watcher *watch;
} Batch;

static void play_games(Game *g, V *frame, const Batch *batch, Totals *totals) {
    int all_random = 1;
    for (V seat = 0; seat < g->players; seat++) all_random &= batch->styles[seat].sort == RANDOM;
    V turned = (V)(batch->first % (uint64_t)g->players);
    /* It stops early if one more match could overfill the spills; the caller then goes on. */
    while (totals->games < batch->count && totals->spilled < SPILLS - HISTOGRAMS * MATCH_ROUNDS) {
        if (RARELY(batch->notes) && batch->notes->count >= batch->notes->enough) return;
        uint64_t number = batch->first + (uint64_t)totals->games, seed = derive(batch->seed, number);
        Group *group = &totals->groups[number % GROUPS];
        g->rng = derive(seed, 0);
        g->order = derive(seed, 1);
        for (V seat = 0, place = turned; seat < g->players; seat++, place = beside(g, place, 1)) {
            g->streams[seat] = derive(seed, 2 + (uint64_t)seat);
            bots_of(g)->at[seat] = &batch->styles[place];
            if (batch->observations) batch->observations[seat].round = 0;
        }
        clear_match(g);
        V rounds = 0;
        do {
            play_round(g, frame, all_random, !batch->matches);
            if (g->fault > CLOSED) {
                totals->fault = g->fault, totals->site = g->site;
                return;
            }
            if (IS_WATCHED(g) && g->fault) report(g, 0, ROUND_ENDED, 0);
            if (!ONLY_RANDOM && RARELY(batch->notes)) judge_round(g, batch->notes, ROUND_WINNER(g), WON(g) & ((1 << g->players) - 1));
            score_round(g, totals, group, turned, (int)batch->matches);
        } while (batch->matches && g->fault && !(WON(g) & ((1 << g->players) - 1)) && ++rounds < MATCH_ROUNDS);
        if (batch->matches) score_match(g, totals, group, turned);
        totals->games++, group->games++;
        turned = beside(g, turned, 1);
    }
}

/* Returns 0 if there is no memory. Nothing is shared between calls, so threads may overlap. */
EXPORT int play_batch(const Batch *batch, Totals *totals) {
    Bots *bots = calloc(1, sizeof *bots);
    V *frame = malloc(sizeof(V) * (size_t)FRAMES);
    int allocated = bots && frame;
    if (allocated) {
        Game *g = &bots->run.game;
        g->players = (V)batch->players;
        bots->watch = batch->watch;
        seat_players(g);
        bots->traits = batch->traits;
        bots->observations = batch->observations;
        bots->guesses = batch->guesses;
        play_games(g, frame, batch, totals);
    }
    free(bots), free(frame);
    return allocated;
}
