/* Values, zones and random numbers. program/code.py gives the meanings, and
 * backends/python/runtime.py is the same in Python. The generated sizes come before this text, and
 * the generated code after it. */
#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#if defined(__AVX2__) || defined(__BMI2__)
#include <immintrin.h>
#endif

#ifdef __OPTIMIZE__
#define INLINE static inline __attribute__((always_inline, unused))
#else
#define INLINE static inline __attribute__((unused))
#endif
#define HELPER static __attribute__((unused))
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
 * `faces`, with each one's `copies` and `oldest` card, is kept only for hands, and only if no
 * card can change its face. */
enum { WIDTH = 16 };
typedef struct {
    V size;
    Faces faces;
    uint16_t copies[TRACKED ? FACES : 1], oldest[TRACKED ? FACES : 1];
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
INLINE void shuffle(uint64_t *state, V *items, V size) {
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

HELPER List ring(const Game *g, V *into, V seat, V clockwise) {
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

HELPER List concat(Game *g, V *into, List first, List second, V site) {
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

/* The first place with a card from `low` to `high`, or some place past the end. */
INLINE V find(const Zone *zone, V low, V high) {
    V place = 0;
#ifdef __AVX2__
    __m256i under = _mm256_set1_epi32(low - 1), over = _mm256_set1_epi32(high + 1);
    for (; place < zone->size; place += WIDTH) {
        unsigned hits = 0;
        for (int half = 0; half < WIDTH; half += 8) {
            __m256i cards = _mm256_loadu_si256((const __m256i *)(zone->at + place + half));
            __m256i in = _mm256_and_si256(_mm256_cmpgt_epi32(cards, under), _mm256_cmpgt_epi32(over, cards));
            hits |= (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(in)) << half;
        }
        if (hits) return place + __builtin_ctz(hits);
    }
#else
    while (place < zone->size && (zone->at[place] < low || zone->at[place] > high)) place++;
#endif
    return place;
}

INLINE void note_arrival(Zone *zone, V card, int tracked, int under) {
    if (!tracked) return;
    V face = FIRST_FACES[card + 1];
    if (under || !RARELY(zone->copies[face])) zone->oldest[face] = (uint16_t)card;
    zone->copies[face]++;
    zone->faces |= (Faces)1 << face;
}

/* The card must be out of `at` already. */
INLINE void note_leaving(Zone *zone, V card, int tracked) {
    if (!tracked) return;
    V face = FIRST_FACES[card + 1];
    if (RARELY(--zone->copies[face]))
        zone->oldest[face] = (uint16_t)zone->at[find(zone, FIRST_COPIES[face], FIRST_COPIES[face + 1] - 1)];
    else
        zone->faces ^= (Faces)1 << face;
}

INLINE void recount(Zone *zone, int tracked) {
    if (!tracked) return;
    zone->faces = 0;
    memset(zone->copies, 0, sizeof zone->copies);
    for (V i = 0; i < zone->size; i++) note_arrival(zone, zone->at[i], 1, 0);
}

/* The longest-held card that shows a face which the hand is known to hold. */
INLINE V showing(const Game *g, const Zone *hand, V face) {
    if (TRACKED) return hand->oldest[face];
    V place = 0;
    while (face_of(g, hand->at[place]) != face) place++;
    return hand->at[place];
}

INLINE V holds(const Zone *zone, V card) { return find(zone, card, card) < zone->size; }

INLINE void put(Zone *zone, V card, int tracked, int under) {
    if (under) memmove(zone->at + 1, zone->at, sizeof(V) * (size_t)zone->size);
    zone->at[under ? 0 : zone->size] = card;
    zone->size++;
    note_arrival(zone, card, tracked, under);
}

INLINE void move_card(V card, Zone *from, int from_tracked, Zone *to, int to_tracked, int under) {
    V place = find(from, card, card), behind[WIDTH];
    if (RARELY(place >= from->size)) return;
    if (RARELY(--from->size - place > WIDTH)) {
        memmove(from->at + place, from->at + place + 1, sizeof(V) * (size_t)(from->size - place));
    } else {
        memcpy(behind, from->at + place + 1, sizeof behind);
        memcpy(from->at + place, behind, sizeof behind);
    }
    note_leaving(from, card, from_tracked);
    put(to, card, to_tracked, under);
}

HELPER void move_cards(List cards, Zone *from, int from_tracked, Zone *to, int to_tracked, int under) {
    for (V i = 0; i < cards.size; i++) move_card(cards.at[i], from, from_tracked, to, to_tracked, under);
}

INLINE void deal(V amount, Zone *from, int from_tracked, Zone *to, int to_tracked) {
    V source = from->size, destination = to->size;
    if (RARELY(from == to || amount <= 0)) return;
    if (RARELY(amount > source)) amount = source;
    from->size = source - amount;
    to->size = destination + amount;
    for (V i = 0; i < amount; i++) {
        V card = to->at[destination + i] = from->at[source - 1 - i];
        note_arrival(to, card, to_tracked, 0);
    }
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
INLINE void copy_zone(Zone *to, const Zone *from) {
    memcpy(to, from, offsetof(Zone, at));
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
    return __builtin_ctzll(_pdep_u64(1ULL << below(stream, count), faces));
#endif
    for (V skipped = below(stream, count); skipped--;) faces &= faces - 1;
    return lowest_face(faces);
}

/* Chance and questions; see engine/chance.py and engine/questions.py. */

HELPER V roll(Game *g, List options, const V *weights, V total, V blank) {
    if (!options.size) return blank;
    V number = below(&g->rng, weights ? total : options.size), place = 0;
    if (!weights) return options.at[number];
    while ((number -= weights[place]) >= 0) place++;
    return options.at[place];
}

/* Whoever plays defines these two. Each gives a place among the options. */
static V answer(Game *g, V seat, V prompt, V sort, const V *options, V count);
static V win_race(Game *g, V prompt, const V *seats, V count);

/* `into` has room for the options and one more. */
INLINE V ask(Game *g, V *into, V prompt, List asked, List options, V sort, V blank, V optional, V race) {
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
