/* Many games that agents step. In Python these are rl/table.py and bots/order.py. The generated code
 * comes before this text.
 *
 * As in engine/position.py, a job stops at a question that has no answer yet, and later runs again
 * from the state that it started in. */

enum { PAUSED = -1, NO_DEAL = -2, OUTSIDE_MASK = -3 };
enum { NONE = -1, WAIT = 0, DEAL = -1, ANSWER = -2, DECLINE = -3 };

/* `procedure` is an action's, ANSWER or DECLINE. An answer's `argument` is its option. */
typedef struct { V place, procedure, argument; } Choice;

typedef struct {
    uint64_t seed, episode, order;
    /* `actions` counts those of this `round`. */
    V round, actions, is_over;
    /* How far the window has come. `reactors_left` is NONE until the calls are made. */
    V called, calling_in, reactors_left, reactors[PLAYERS];
    /* The job in hand, the answers that it has and how many it has read, and its open question. */
    V actor, answered, read, prompt;
    Option job;
    /* Set at each call; see `Memory`. */
    uint16_t *answers;
    int64_t stride;
    V seat, offered, chosen;
    Choice choices[ACTIONS];
    Run run;
    Game start;
} Table;

/* All games share the first four, which so stay in the processor's cache. After the tables come
 * every game's first answer, then every game's second, and so on: few are ever touched. */
typedef struct {
    V observation[ENTRIES];
    Game before;
    Option options[OPTIONS];
    V frame[FRAMES];
    Table tables[];
} Memory;

typedef struct {
    Memory *memory;
    const int64_t *actions;
    float *observations;
    int8_t *masks;
    int64_t *seats;
    float *rewards;
    uint8_t *terminated, *truncated;
    uint64_t seed;
    int64_t is_reset, is_seeded, count, match, site;
} Request;

INLINE Table *table_of(Game *g) { return (Table *)((char *)g - offsetof(Table, run)); }

INLINE uint16_t *answer_at(Table *t, V number) { return t->answers + number * t->stride; }

INLINE void offer(Table *t, V place, V procedure, V argument) {
    if (t->offered < ACTIONS) t->choices[t->offered++] = (Choice){place, procedure, argument};
}

/* Questions */

static V own_place(const Answers *answers, V option) {
    for (V i = 0; i < answers->count; i++) if (answers->options[i] == option) return answers->places[i];
    return NONE;
}

static V answer(Game *g, V seat, V prompt, V sort, const V *options, V count) {
    Table *t = table_of(g);
    if (t->read < t->answered) return *answer_at(t, t->read++);
    const Answers *answers = &ANSWERS[prompt];
    V others[MOST_ITEMS + 1], ranked = 0;
    t->seat = seat, t->prompt = prompt, t->offered = 0;
    for (V i = 0; i < count; i++) {
        V option = sort == SORT_CARD ? face_of(g, options[i]) : options[i];
        V place = own_place(answers, sort == SORT_SEAT && option >= 0 ? steps_to(seat, option) : option);
        if (place >= 0) offer(t, place, ANSWER, i);
        else if (answers->first_rank >= 0) others[ranked++] = i;
    }
    for (V i = 0; i < ranked; i++) {
        V rank = 0;
        for (V j = 0; j < ranked && rank < RANKS; j++) rank += options[others[j]] < options[others[i]];
        if (rank < RANKS) offer(t, answers->first_rank + rank, ANSWER, others[i]);
    }
    leave(g, PAUSED, 0);
}

static V win_race(Game *g, V prompt, const V *seats, V count) {
    Table *t = table_of(g);
    if (t->read < t->answered) return *answer_at(t, t->read++);
    V winner = below(&t->order, count);
    t->seat = seats[winner], t->prompt = prompt, t->offered = 0;
    offer(t, ANSWERS[prompt].places[0], ANSWER, winner);
    leave(g, PAUSED, 0);
}

/* Jobs */

static void copy_game(Game *to, const Game *from) {
    copy_all_but_zones(to, from);
#define COPY(zone, tracked) copy_zone(&to->zones[zone], &from->zones[zone], tracked)
    FOR_EACH_ZONE(COPY)
}

static __attribute__((noinline)) void run_job(Table *t, V *frame) {
    Game *g = &t->run.game;
    g->steps = MOST_STEPS, g->depth = g->actions = t->read = 0;
    if (t->job.procedure == DEAL) begin_round(g, frame, 0);
    else run_action(g, frame, t->actor, t->job);
}

/* Leaves in `g->fault` whatever cut the job short. */
static __attribute__((noinline)) void perform(Table *t, V *frame) {
    jmp_buf here, *outer = t->run.escape;
    t->run.escape = &here, t->run.game.fault = 0;
    if (!SET_JUMP(here)) run_job(t, frame);
    t->run.escape = outer;
}

INLINE V winners_of(Game *g) { return WON(g) & ((1 << PLAYERS) - 1); }

INLINE V can_ask(const Game *g, Option job) {
    if (job.procedure == DEAL) return DEAL_ASKS;
    Forms forms = forms_of(job.procedure);
    return forms.asks[forms.takes == TAKES_CARD ? face_of(g, job.argument) : 0];
}

/* Runs the job and, if that ends a round of a match, the next deal. */
static void settle(const Request *request, Table *t) {
    Memory *memory = request->memory;
    Game *g = &t->run.game;
    for (;; t->job.procedure = DEAL, t->answered = 0) {
        if (t->answered) copy_game(g, &t->start);
        else if (can_ask(g, t->job)) copy_game(&memory->before, g);
        t->prompt = NONE;
        perform(t, memory->frame);
        if (g->fault == PAUSED && !t->answered) copy_game(&t->start, &memory->before);
        if (RARELY(g->fault > CLOSED)) leave(g, g->fault, g->site);
        if (g->fault != CLOSED) return;
        t->is_over = !request->match || ROUND(g) >= MATCH_ROUNDS || winners_of(g);
        if (t->is_over) return;
    }
}

INLINE void open_window(Table *t) { t->called = 0, t->calling_in = t->reactors_left = NONE; }

static void deal_episode(const Request *request, Table *t) {
    Game *g = &t->run.game;
    for (V tries = 0; tries < DEALS; tries++) {
        uint64_t seed = derive(t->seed, t->episode++);
        g->players = PLAYERS, g->rng = derive(seed, 0), t->order = derive(seed, 1);
        seat_players(g);
        clear_match(g);
        t->job.procedure = DEAL, t->answered = t->is_over = t->actions = 0;
        settle(request, t);
        t->round = ROUND(g);
        open_window(t);
        if (!t->is_over) return;
    }
    leave(g, NO_DEAL, 0);
}

/* Selecting */

/* Offers the actions on cards under rules that hide some from their holder; see engine/unseen.py. */
static void offer_cards_as_seen(Table *t, V seat, const Option *options, V count) {
    Game *g = &t->run.game;
    List hand = cards_of(&g->zones[HAND + seat]);
    V first = first_seen(hand, OWN_HAND), rank = 0;
    for (const Option *option = options; option < options + count; option++) {
        if (option->sort != SORT_PLAY) continue;
        V face = face_of(g, option->argument), is_known = 0;
        for (V i = 0; i < hand.size; i++)
            is_known |= face_of(g, hand.at[i]) == face && (i >= first || is_revealed(g, seat, hand.at[i]));
        if (is_known) offer(t, forms_of(option->procedure).places[face], option->procedure, option->argument);
    }
    for (V i = 0; i < first; i++) {
        if (is_revealed(g, seat, hand.at[i])) continue;
        for (const Option *option = options; option < options + count && rank < RANKS; option++)
            if (option->sort == SORT_PLAY && face_of(g, option->argument) == face_of(g, hand.at[i]))
                offer(t, forms_of(option->procedure).first_rank + rank++, option->procedure, option->argument);
    }
}

INLINE void offer_actions(Table *t, V seat, const Option *options, V count, V may_wait) {
    t->seat = seat, t->offered = 0;
    if (may_wait) offer(t, WAIT, DECLINE, 0);
    for (const Option *option = options; option < options + count; option++) {
        Forms forms = forms_of(option->procedure);
        if (forms.takes == TAKES_CARD && OWN_HAND != SEES_ALL) continue;
        V form = forms.takes == TAKES_CARD ? face_of(&t->run.game, option->argument)
               : forms.takes == TAKES_SEAT ? steps_to(seat, option->argument) : 0;
        offer(t, forms.places[form], option->procedure, option->argument);
    }
    if (OWN_HAND != SEES_ALL) offer_cards_as_seen(t, seat, options, count);
}

/* Returns whether some seat is offered a call or a reaction. */
static V select_in_window(Table *t, V *frame, Option *options) {
    Game *g = &t->run.game;
    while (t->called < PLAYERS) {
        V seat = t->called++, count = calls(g, frame, seat, options);
        if (!count) continue;
        t->calling_in = ROUND(g);
        offer_actions(t, seat, options, count, 1);
        return 1;
    }
    if (t->reactors_left == NONE) {
        t->calling_in = NONE, t->reactors_left = 0;
        for (V seat = 0; seat < PLAYERS; seat++)
            if (reactions(g, frame, seat, options)) t->reactors[t->reactors_left++] = seat;
        shuffle(&t->order, t->reactors, t->reactors_left);
    }
    if (!t->reactors_left) return 0;
    V seat = t->reactors[0];
    memmove(t->reactors, t->reactors + 1, sizeof(V) * (size_t)--t->reactors_left);
    offer_actions(t, seat, options, reactions(g, frame, seat, options), 1);
    return 1;
}

INLINE void select_agent(Table *t, V *frame, Option *options) {
    Game *g = &t->run.game;
    if (t->prompt != NONE) return;
    V is_open = window_is_open(g, frame);
    if (is_open && select_in_window(t, frame, options)) return;
    t->calling_in = NONE;
    V seat = TURN(g), count = moves(g, frame, seat, options);
    if (RARELY(!count)) leave(g, FAULT_STUCK, seat);
    if (is_open) {
        count += calls(g, frame, seat, options + count);
        count += reactions(g, frame, seat, options + count);
    }
    offer_actions(t, seat, options, count, 0);
}

/* Stepping */

INLINE void act(const Request *request, Table *t, Choice choice) {
    Game *g = &t->run.game;
    if (choice.procedure == DECLINE) return;
    if (choice.procedure == ANSWER) *answer_at(t, t->answered++) = (uint16_t)choice.argument;
    else t->job = (Option){choice.procedure, choice.argument}, t->actor = t->seat, t->answered = 0;
    settle(request, t);
    t->actions = ROUND(g) == t->round ? t->actions + 1 : 0;
    t->round = ROUND(g);
    if (t->calling_in != t->round) open_window(t);
}

static void reward(const Request *request, Table *t, int64_t game) {
    Game *g = &t->run.game;
    V winners = !t->is_over ? 0 : request->match ? winners_of(g) : ROUND_WINNER(g) < 0 ? 0 : 1 << ROUND_WINNER(g);
    V count = __builtin_popcount((unsigned)winners), is_cut_off = !t->is_over || (request->match && !winners);
    for (V seat = 0; seat < PLAYERS && count && count < PLAYERS; seat++)
        request->rewards[game * PLAYERS + seat] = (float)(winners >> seat & 1 ? 1.0 / count : -1.0 / (PLAYERS - count));
    request->terminated[game] = !is_cut_off, request->truncated[game] = (uint8_t)is_cut_off;
}

enum { LANES = 8, CACHE_LINE = 64 };
typedef V Wholes __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef float Floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

/* Counting is quicker in whole numbers. This leaves them as zeros for the next game. */
INLINE void hand_over(float *out, V *entries) {
    V i = 0;
    for (; i + LANES <= ENTRIES; i += LANES) {
        *(Floats *)(out + i) = __builtin_convertvector(*(Wholes *)(entries + i), Floats);
        *(Wholes *)(entries + i) = (Wholes){0};
    }
    for (; i < ENTRIES; i++) out[i] = (float)entries[i], entries[i] = 0;
}

static __attribute__((noinline)) void advance_game(const Request *request, Table *t, int64_t game) {
    if (!request->is_reset) act(request, t, t->choices[t->chosen]);
    if (RARELY(request->is_reset || t->is_over || higher(t->actions, t->answered) >= ROUND_ACTIONS)) {
        if (!request->is_reset) reward(request, t, game);
        deal_episode(request, t);
    }
    select_agent(t, request->memory->frame, request->memory->options);
    V *observation = request->memory->observation;
    int8_t *mask = request->masks + game * ACTIONS;
    observe(&t->run.game, t->seat, t->prompt, observation);
    for (V i = 0; i < t->offered; i++) mask[t->choices[i].place] = 1;
    hand_over(request->observations + game * ENTRIES, observation);
    request->seats[game] = t->seat;
}

INLINE void fetch(const void *start, size_t size) {
    for (size_t at = 0; at < size; at += CACHE_LINE) __builtin_prefetch((const char *)start + at);
}

/* Games lie too far apart for the processor to foresee which parts of the next one are needed. */
INLINE void fetch_game(const Table *t) {
    const Game *g = &t->run.game;
    fetch(t, offsetof(Table, choices) + CACHE_LINE);
    fetch(g, (size_t)lower(offsetof(Game, zones), 16 * CACHE_LINE));
#define FETCH(zone, tracked) fetch(&g->zones[zone], tracked ? offsetof(Zone, at) : 1), fetch(g->zones[zone].at, 2 * CACHE_LINE)
    FOR_EACH_ZONE(FETCH)
}

EXPORT int64_t memory_for(int64_t count) {
    return (int64_t)sizeof(Memory) + count * (int64_t)(sizeof(Table) + sizeof(uint16_t) * ROUND_ACTIONS);
}

/* Finds each game's action among its choices. Returns the first game that has no such, or NONE. */
static int64_t choose(const Request *request) {
    for (int64_t game = 0; game < request->count; game++) {
        Table *t = &request->memory->tables[game];
        V i = 0;
        while (i < t->offered && t->choices[i].place != request->actions[game]) i++;
        if ((t->chosen = i) == t->offered) return game;
    }
    return NONE;
}

/* Steps or resets every game. Returns 0, or else the first fault with its `site` in the request.
 * The site of OUTSIDE_MASK is the game, and then none has changed. */
EXPORT int advance(Request *request) {
    jmp_buf escape;
    Table *tables = request->memory->tables;
    volatile int64_t game = 0;
    if (!request->is_reset && (request->site = choose(request)) != NONE) return OUTSIDE_MASK;
    size_t count = (size_t)request->count;
    /* All are seeded first, since a fault may stop the loop below. */
    for (size_t i = 0; i < count && request->is_reset && request->is_seeded; i++)
        tables[i].seed = request->seed + i, tables[i].episode = 0;
    memset(request->masks, 0, count * ACTIONS);
    memset(request->rewards, 0, count * PLAYERS * sizeof(float));
    memset(request->terminated, 0, count), memset(request->truncated, 0, count);
    if (SET_JUMP(escape)) {
        request->site = tables[game].run.game.site;
        return tables[game].run.game.fault;
    }
    for (; game < request->count; game++) {
        Table *t = &tables[game];
        t->run.escape = &escape;
        t->answers = (uint16_t *)(tables + request->count) + game, t->stride = request->count;
        if (game + 1 < request->count) fetch_game(t + 1);
        advance_game(request, t, game);
    }
    return 0;
}
