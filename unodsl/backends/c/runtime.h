/* Values, zones and random numbers. program/code.py gives the meanings, and
 * backends/python/runtime.py is the same in Python. The generated sizes come before this text, and
 * the generated code after it. */
#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
/* Vector instructions are reached by their builtins: <immintrin.h> takes half a second to read. */

#ifdef __OPTIMIZE__
#define INLINE static inline __attribute__((always_inline, unused))
#else
#define INLINE static inline __attribute__((unused))
#endif
#define HELPER static __attribute__((unused))
/* For what runs seldom or takes long: a copy at each use would only slow the build. */
#define APART static __attribute__((noinline, unused))
#define RARELY(x) __builtin_expect(!!(x), 0)
#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#define SET_JUMP setjmp
#define LONG_JUMP longjmp
#else
#define EXPORT __attribute__((visibility("default")))
/* These two leave the signal mask alone, which on macOS saves a system call. */
#define SET_JUMP _setjmp
#define LONG_JUMP _longjmp
#endif

typedef int32_t V;
#if FACES <= 64
typedef uint64_t Faces;
#define FACE_SET(high, low) ((Faces)(low))
#else
typedef unsigned __int128 Faces;
#define FACE_SET(high, low) ((Faces)(high) << 64 | (low))
#endif

/* A list that lives elsewhere: in a zone, in a table or in a frame. */
typedef struct { const V *at; V size; } List;

/* The WIDTH spare entries let searches and shifts work on a fixed width, with no branch on the size.
 * `faces` is kept only for hands, and only if no card can change its face. The copies of each face
 * then form a chain from the longest-held one: it starts at `after[CHAINS + face]` and goes on by
 * `after[card]`, and `newest[face]` is its last link, or its start if it is empty. */
enum { WIDTH = 16, CHAINS = CARDS, CHAIN_END = 0xFFFF };
typedef struct {
    V size;
    Faces faces;
    uint16_t after[TRACKED ? CARDS + FACES : 1], newest[TRACKED ? FACES : 1];
    V at[CARDS + WIDTH + 1];
} Zone;

/* The sorts of option: a move with a card or without, and then what an answer picks. */
enum { SORT_PLAY, SORT_MOVE, SORT_COLOR, SORT_SEAT, SORT_CARD, SORT_OTHER };
typedef struct { V procedure, argument, sort; } Option;

/* Plain data, with no pointers. `v` and `zones` hold a blank entry before each variable per seat or
 * card, for NONE to read. */
typedef struct {
    V v[SLOTS];
    V players, steps, depth, actions, fault, site;
    uint64_t rng, order, streams[SEATS];
    V seats[SEATS], besides[SEATS][2];
    Zone zones[ZONES];
} Game;

/* Rules run only on the game of a `Run`. Whoever plays puts that first in a structure of its own,
 * and so gets from the game to its own data by a cast. */
typedef struct { Game game; jmp_buf *escape; } Run;
#define ESCAPE(g) (((Run *)(g))->escape)

enum { CLOSED = 1, FAULT_NONE, FAULT_DIVISION, FAULT_OVERFLOW, FAULT_LONG_LIST, FAULT_STEPS,
       FAULT_DEPTH, FAULT_STUCK };

static __attribute__((noreturn, noinline, cold)) void leave(Game *g, V fault, V site) {
    g->fault = fault;
    g->site = site;
    LONG_JUMP(*ESCAPE(g), 1);
}

INLINE uint64_t step(uint64_t state) { return state * MULTIPLIER + INCREMENT; }

INLINE V below(uint64_t *state, V bound) {
    uint64_t next = step(*state);
    *state = bound > 1 ? next : *state;
    return (V)((next >> 32) * (uint64_t)bound >> 32);
}

INLINE uint64_t derive(uint64_t seed, uint64_t index) {
    uint64_t mixed = seed + (index + 1) * 0x9E3779B97F4A7C15ULL;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9ULL;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBULL;
    return mixed ^ mixed >> 31;
}

INLINE void exchange(V *items, V place, uint64_t random) {
    uint64_t other = (random >> 32) * (uint64_t)(place + 1) >> 32;
    V kept = items[place];
    items[place] = items[other];
    items[other] = kept;
}

/* Two steps are worked out side by side, since each would otherwise wait for the one before. */
APART void shuffle(uint64_t *state, V *items, V size) {
    uint64_t rng = *state;
    V place = size - 1;
    for (; place > 1; place -= 2) {
        exchange(items, place, step(rng));
        rng = rng * (MULTIPLIER * MULTIPLIER) + (INCREMENT * MULTIPLIER + INCREMENT);
        exchange(items, place - 1, rng);
    }
    if (place > 0) exchange(items, place, rng = step(rng));
    *state = rng;
}

/* Numbers */

INLINE V checked(Game *g, int64_t value, V site) {
    if (RARELY((uint64_t)(value + MOST_NUMBER) > 2 * (uint64_t)MOST_NUMBER)) leave(g, FAULT_OVERFLOW, site);
    return (V)value;
}

INLINE V need(Game *g, V value, V site) {
    if (RARELY(value < 0)) leave(g, FAULT_NONE, site);
    return value;
}

INLINE V divide(Game *g, V a, V b, V site) {
    if (RARELY(!b)) leave(g, FAULT_DIVISION, site);
    return a / b - (a % b && (a < 0) != (b < 0));
}

INLINE V remainder_of(Game *g, V a, V b, V site) { return (V)(a - (int64_t)divide(g, a, b, site) * b); }
INLINE int64_t lower(int64_t a, int64_t b) { return a < b ? a : b; }
INLINE int64_t higher(int64_t a, int64_t b) { return a > b ? a : b; }

INLINE V counted(V *counter, V truth) { return *counter = (V)((uint32_t)*counter + (uint32_t)truth), truth; }

INLINE void spend(Game *g, V steps, V site) {
    if (RARELY((g->steps -= steps) < 0)) leave(g, FAULT_STEPS, site);
}

/* Seats */

HELPER void seat_players(Game *g) {
    for (V seat = 0; seat < g->players; seat++) {
        g->seats[seat] = seat;
        g->besides[seat][0] = (seat + g->players - 1) % g->players;
        g->besides[seat][1] = (seat + 1) % g->players;
    }
}

INLINE V beside(const Game *g, V seat, V clockwise) { return g->besides[seat][clockwise]; }

INLINE V neighbor(const Game *g, V seat, V clockwise, V out) {
    for (V tries = g->players; tries--;)
        if (seat = beside(g, seat, clockwise), !(out >> seat & 1)) break;
    return seat;
}

APART List ring(const Game *g, V *into, V seat, V clockwise) {
    for (V i = 0; i < g->players; i++) into[i] = seat = beside(g, seat, clockwise);
    return (List){into, g->players};
}

/* The same two, under rules that can change the `order` of the seats. */
HELPER List ring_of(const Game *g, V *into, List order, V seat, V clockwise) {
    if (!order.size) return ring(g, into, seat, clockwise);
    V place = 0;
    while (order.at[place] != seat) place++;
    for (V i = 0; i < g->players; i++) into[i] = order.at[place = beside(g, place, clockwise)];
    return (List){into, g->players};
}

HELPER V nearest(List seats, V out) {
    V place = 0;
    while (place < seats.size - 1 && out >> seats.at[place] & 1) place++;
    return seats.at[place];
}

/* Lists. `into` is a part of the frame that only this one expression writes. */

INLINE List cards_of(const Zone *zone) { return (List){zone->at, zone->size}; }

INLINE List copied(V *into, List items) {
    if (items.size) memmove(into, items.at, sizeof(V) * (size_t)items.size);
    return (List){into, items.size};
}

/* A variable that holds a list is its size, and then its items. */
INLINE List stored(const V *variable) { return (List){variable + 1, *variable}; }
INLINE void store(V *variable, List items) { *variable = copied(variable + 1, items).size; }

INLINE List only(V *into, V item) { return *into = item, (List){into, item >= 0}; }
INLINE V at(List items, V i, V fallback) { return i >= 0 && i < items.size ? items.at[i] : fallback; }
INLINE V last(List items, V fallback) { return items.size ? items.at[items.size - 1] : fallback; }
INLINE List metered(Game *g, List items, V site) { return spend(g, items.size, site), items; }

INLINE List tail(List items, V count) {
    count = (V)higher(lower(count, items.size), 0);
    return (List){items.at + (items.size - count), count};
}

INLINE V contains(List items, V item) {
    for (V i = items.size; i--;) if (items.at[i] == item) return 1;
    return 0;
}

HELPER List range(Game *g, V *into, V low, V high, V site) {
    if (high - low >= MOST_ITEMS) leave(g, FAULT_LONG_LIST, site);
    V size = (V)higher((int64_t)high - low + 1, 0);
    for (V i = 0; i < size; i++) into[i] = low + i;
    return (List){into, size};
}

APART List concat(Game *g, V *into, List first, List second, V site) {
    if (first.size + second.size > MOST_ITEMS) leave(g, FAULT_LONG_LIST, site);
    if (first.at != into) copied(into, first);
    copied(into + first.size, second);
    return (List){into, first.size + second.size};
}

static int rising(const void *a, const void *b) {
    return (*(const V *)a > *(const V *)b) - (*(const V *)a < *(const V *)b);
}

HELPER List distinct(V *into, List items) {
    V size = 0;
    copied(into, items);
    qsort(into, (size_t)items.size, sizeof(V), rising);
    for (V i = 0; i < items.size; i++) if (!size || into[i] != into[size - 1]) into[size++] = into[i];
    return (List){into, size};
}

INLINE int64_t sum(List items) {
    int64_t total = 0;
    for (V i = 0; i < items.size; i++) total += items.at[i];
    return total;
}

INLINE V extreme(List items, int highest) {
    V best = items.size ? items.at[0] : 0;
    for (V i = 1; i < items.size; i++) best = (V)(highest ? higher : lower)(best, items.at[i]);
    return best;
}

/* Zones. `tracked` is a constant at each use, so the tests on it cost nothing. */

INLINE V face_of(const Game *g, V card) {
    return FACE_SLOT ? g->v[FACE_SLOT + card] : FIRST_FACES[card + 1];
}

INLINE Faces faces_of(const Game *g, const Zone *zone, int tracked) {
    if (tracked) return zone->faces;
    Faces faces = 0;
    for (V i = 0; i < zone->size; i++) faces |= (Faces)1 << face_of(g, zone->at[i]);
    return faces;
}

typedef V Eight __attribute__((vector_size(32), aligned(4), may_alias));
typedef V Sixteen __attribute__((vector_size(64), aligned(4), may_alias));
typedef float EightSigns __attribute__((vector_size(32)));

/* The card's place, or some place past the end. */
INLINE V find(const Zone *zone, V card) {
    V place = 0;
#ifdef __AVX2__
    for (; place < zone->size; place += WIDTH) {
        const Eight *cards = (const Eight *)(zone->at + place);
        unsigned hits = (unsigned)__builtin_ia32_movmskps256((EightSigns)(cards[0] == card))
            | (unsigned)__builtin_ia32_movmskps256((EightSigns)(cards[1] == card)) << 8;
        if (hits) return place + __builtin_ctz(hits);
    }
#else
    while (place < zone->size && zone->at[place] != card) place++;
#endif
    return place;
}

INLINE void note_arrival(Zone *zone, V card, int tracked) {
    if (!tracked) return;
    V face = FIRST_FACES[card + 1];
    zone->after[zone->newest[face]] = (uint16_t)card;
    zone->newest[face] = (uint16_t)card;
    zone->after[card] = CHAIN_END;
    zone->faces |= (Faces)1 << face;
}

APART void note_all(Zone *zone) {
    zone->faces = 0;
    memcpy(zone->newest, CHAIN_STARTS, sizeof zone->newest);
    for (V i = 0; i < zone->size; i++) note_arrival(zone, zone->at[i], 1);
}

INLINE void recount(Zone *zone, int tracked) { if (tracked) note_all(zone); }

/* The card must be out of `at` already. */
INLINE void note_leaving(Zone *zone, V card, int tracked) {
    if (!tracked) return;
    V face = FIRST_FACES[card + 1];
    if (RARELY(zone->after[CHAINS + face] != card)) return recount(zone, 1);
    V is_last = (zone->after[CHAINS + face] = zone->after[card]) == CHAIN_END;
    zone->newest[face] ^= (uint16_t)((zone->newest[face] ^ (CHAINS + face)) & -is_last);
    zone->faces ^= (Faces)is_last << face;
}

/* The longest-held card that shows a face which the hand is known to hold. */
INLINE V showing(const Game *g, const Zone *hand, V face) {
    if (TRACKED) return hand->after[CHAINS + face];
    V place = 0;
    while (face_of(g, hand->at[place]) != face) place++;
    return hand->at[place];
}

/* A card that has only just arrived would keep a wide load waiting. */
INLINE V holds(const Zone *zone, V card) {
    return (zone->size && zone->at[zone->size - 1] == card) || find(zone, card) < zone->size;
}

INLINE void put(Zone *zone, V card, int tracked, int under) {
    if (under) memmove(zone->at + 1, zone->at, sizeof(V) * (size_t)zone->size);
    zone->at[under ? 0 : zone->size] = card;
    zone->size++;
    under ? recount(zone, tracked) : note_arrival(zone, card, tracked);
}

/* Returns whether the card was there. */
APART int take_from_many(Zone *zone, V card) {
    V place = find(zone, card);
    if (place >= zone->size) return 0;
    memmove(zone->at + place, zone->at + place + 1, sizeof(V) * (size_t)(--zone->size - place));
    return 1;
}

INLINE int take_out(Zone *zone, V card) {
    if (RARELY(zone->size > WIDTH)) return take_from_many(zone, card);
#ifdef __AVX512F__
    Sixteen cards = *(Sixteen *)zone->at;
    unsigned others = __builtin_ia32_cmpd512_mask(cards, (Sixteen){} + card, 4 /* unequal */, 0xFFFF);
    if (RARELY(__builtin_ctz(~others) >= zone->size)) return 0;
    *(Sixteen *)zone->at = __builtin_ia32_compresssi512_mask(cards, cards, (unsigned short)others);
#else
    V place = find(zone, card);
    if (RARELY(place >= zone->size)) return 0;
    Sixteen behind = *(Sixteen *)(zone->at + place + 1);
    *(Sixteen *)(zone->at + place) = behind;
#endif
    return zone->size--, 1;
}

INLINE void move_card(V card, Zone *from, int from_tracked, Zone *to, int to_tracked, int under) {
    if (!take_out(from, card)) return;
    note_leaving(from, card, from_tracked);
    put(to, card, to_tracked, under);
}

APART void move_cards(List cards, Zone *from, int from_tracked, Zone *to, int to_tracked, int under) {
    for (V i = 0; i < cards.size; i++) move_card(cards.at[i], from, from_tracked, to, to_tracked, under);
}

INLINE void deal_one(Zone *from, int from_tracked, Zone *to, int to_tracked) {
    if (RARELY(from == to || !from->size)) return;
    put(to, from->at[--from->size], to_tracked, 0);
    recount(from, from_tracked);
}

APART void deal(V amount, Zone *from, int from_tracked, Zone *to, int to_tracked) {
    V source = from->size, destination = to->size;
    if (RARELY(from == to || amount <= 0)) return;
    if (RARELY(amount > source)) amount = source;
    from->size = source - amount;
    to->size = destination + amount;
    for (V i = 0; i < amount; i++) to->at[destination + i] = from->at[source - 1 - i];
    for (V i = 0; to_tracked && i < amount; i++) note_arrival(to, to->at[destination + i], 1);
    recount(from, from_tracked);
}

HELPER void swap(Zone *one, int one_tracked, Zone *other, int other_tracked) {
    V size = one->size;
    for (V i = 0; i < higher(size, other->size); i++) {
        V kept = one->at[i];
        one->at[i] = other->at[i];
        other->at[i] = kept;
    }
    one->size = other->size;
    other->size = size;
    recount(one, one_tracked);
    recount(other, other_tracked);
}

INLINE void shuffle_zone(Game *g, Zone *zone, int tracked) {
    shuffle(&g->rng, zone->at, zone->size);
    recount(zone, tracked);
}

HELPER void invert(Zone *zone, int tracked) {
    for (V low = 0, high = zone->size - 1; low < high; low++, high--) {
        V kept = zone->at[low];
        zone->at[low] = zone->at[high];
        zone->at[high] = kept;
    }
    recount(zone, tracked);
}

/* Copies no more than the zone's cards, where an assignment would copy room for the whole deck. */
INLINE void copy_zone(Zone *to, const Zone *from, int tracked) {
    if (tracked) memcpy(to, from, offsetof(Zone, at));
    to->size = from->size;
    memcpy(to->at, from->at, sizeof(V) * (size_t)from->size);
}

INLINE void copy_all_but_zones(Game *to, const Game *from) { memcpy(to, from, offsetof(Game, zones)); }

INLINE V lowest_face(Faces faces) {
#if FACES > 64
    if (!(uint64_t)faces) return 64 + __builtin_ctzll((uint64_t)(faces >> 64));
#endif
    return __builtin_ctzll((uint64_t)faces);
}

/* One face of a set that is not empty, at even odds. */
INLINE V any_face(uint64_t *stream, Faces faces) {
    V count = __builtin_popcountll((uint64_t)faces);
#if FACES > 64
    count += __builtin_popcountll((uint64_t)(faces >> 64));
#elif defined(__BMI2__)
    return __builtin_ctzll(__builtin_ia32_pdep_di(1ULL << below(stream, count), faces));
#endif
    for (V skipped = below(stream, count); skipped--;) faces &= faces - 1;
    return lowest_face(faces);
}

/* Chance and questions; see engine/chance.py and engine/questions.py. */

APART V roll(Game *g, List options, const V *weights, V total, V blank) {
    if (!options.size) return blank;
    V number = below(&g->rng, weights ? total : options.size), place = 0;
    if (!weights) return options.at[number];
    while ((number -= weights[place]) >= 0) place++;
    return options.at[place];
}

/* Whoever plays defines these two. Each gives a place among the options. */
static V answer(Game *g, V seat, V prompt, V sort, const V *options, V count);
static V win_race(Game *g, V prompt, const V *seats, V count);

/* For options that are known to be two or more, and all different. */
INLINE V ask_one(Game *g, V prompt, V seat, List options, V sort, V blank) {
    if (RARELY(seat < 0)) return blank;
    g->actions++;
    return options.at[answer(g, seat, prompt, sort, options.at, options.size)];
}

/* `into` has room for the options and one more. */
APART V ask(Game *g, V *into, V prompt, List asked, List options, V sort, V blank, V optional, V race) {
    V count = 0, seat = -1;
    for (V i = asked.size; i--;) seat = asked.at[i] >= 0 ? asked.at[i] : seat;
    for (V i = 0; i < options.size; i++) {
        V option = options.at[i], known = blank && option < 0;
        for (V j = 0; j < count; j++)
            known |= sort == SORT_CARD ? face_of(g, into[j]) == face_of(g, option) : into[j] == option;
        if (!known) into[count++] = option;
    }
    if (optional) into[count++] = -1;
    if (seat < 0 || !count) return blank;
    if (count == 1) return into[0];
    g->actions++;
    return into[race ? win_race(g, prompt, into, count) : answer(g, seat, prompt, sort, into, count)];
}
