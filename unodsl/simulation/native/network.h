/* Features and cues into a rating. In Python this is bots/network.py, and the notes are those of
 * training/notes.py. */

enum { FEATURES = sizeof(Features) / sizeof(int64_t) };

typedef struct { int64_t round, seat, decision, rating, outcome; } Mark;

/* `rows` has room for `room` options of `width` inputs each. A batch stops once it has `enough`. */
typedef struct {
    float *rows;
    Mark *marks;
    const int64_t *noise;
    int64_t width, room, enough, count, judged;
    uint64_t stream;
} Notes;

typedef struct {
    int64_t lapses, hoards, trained, layered;
    const int32_t *rows, *out;
    Notes *notes;
} Weights;

/* A vector that is wider than the processor's would be kept in memory, at thrice the cost. */
#ifdef __AVX2__
enum { LANES = 8 };
#else
enum { LANES = 4 };
#endif
typedef uint32_t Lanes __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

INLINE int64_t weigh(Lanes *units, const int32_t *row, int64_t value) {
#pragma GCC unroll 16
    for (int i = 0; i < UNITS / LANES; i++) units[i] += (uint32_t)value * ((const Lanes *)(row + 1))[i];
    return 100 * value * row[0];
}

static int64_t explore(const int64_t *values, const Observation *s, const Weights *w, int64_t rating) {
    Notes *notes = w->notes;
    rating += notes->noise[below(&notes->stream, NOISES)];
    if (notes->count == notes->room) return rating;
    float *row = notes->rows + notes->count * notes->width;
    for (int i = 0; i < FEATURES; i++) row[i] = (float)(int32_t)values[i];
    memset(row + FEATURES, 0, sizeof(float) * (size_t)(notes->width - FEATURES));
    for (int i = 0; w->trained && i < s->cued; i++) row[FEATURES + s->cues[i]] = (float)s->strengths[i];
    notes->marks[notes->count++] = (Mark){notes->judged, s->seat, s->decisions, rating, 0};
    return rating;
}

static int64_t score(const Features *f, const Observation *s, const Weights *w) {
    int64_t values[FEATURES], rating = 0;
    memcpy(values, f, sizeof values);
    if (!w->layered) {
        for (int i = 0; i < FEATURES; i++) rating += 100 * values[i] * w->rows[i * (1 + UNITS)];
        return rating;
    }
    Lanes units[UNITS / LANES] = {0};
    for (int i = 0; i < FEATURES; i++) rating += weigh(units, w->rows + i * (1 + UNITS), values[i]);
    for (int i = 0; w->trained && i < s->cued; i++)
        rating += weigh(units, w->rows + (FEATURES + s->cues[i]) * (1 + UNITS), s->strengths[i]);
    int32_t sums[UNITS];
    memcpy(sums, units, sizeof sums);
    for (int unit = 0; unit < UNITS; unit++) rating += (int64_t)w->out[unit] * (sums[unit] & ~(sums[unit] >> 31));
    return w->notes ? explore(values, s, w, rating) : rating;
}
