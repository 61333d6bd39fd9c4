/* Makes `expert` pick at random by its ratings, and notes each option that it rates. tune.py puts
 * this text after network.h, and the part after the line below at the very end. */

#include <math.h>

/* A row is the option's features, the number of its decision and of its round, and its noisy rating. */
static struct { float *rows; int64_t count, room, decision, round; uint64_t noise; } notes;

static int64_t explore(const Features *f, const Weights *w) {
    int64_t rating = score(f, w), values[FEATURES];
    if (!w->layered || notes.count == notes.room) return rating;
    /* The highest of ratings with Gumbel noise is a draw from their softmax. */
    notes.noise = notes.noise * MULTIPLIER + INCREMENT;
    rating -= (int64_t)(1e6 * log(-log(((notes.noise >> 32) + 0.5) / 4294967296.0)));
    float *row = notes.rows + notes.count++ * (FEATURES + 3);
    memcpy(values, f, sizeof values);
    for (int i = 0; i < FEATURES; i++) row[i] = (int32_t)values[i];
    row[FEATURES] = notes.decision, row[FEATURES + 1] = notes.round, row[FEATURES + 2] = rating;
    return rating;
}

#define score explore
#define count_cards(s, t) (notes.decision++, count_cards(s, t))
#define play_batch play_plainly

/* ---- */

#undef play_batch

static float *outcomes;

EXPORT void take_notes(float *rows, int64_t room, float *won) {
    notes.rows = rows, notes.room = room, outcomes = won;
}

EXPORT int64_t rows_noted(void) { return notes.count; }

EXPORT int play_batch(const Batch *batch, Totals *totals) {
    Batch one = *batch;
    one.count = 1;
    notes.count = notes.decision = 0, notes.noise = derive(~batch->seed, batch->first);
    for (notes.round = 0; notes.round < batch->count; notes.round++, one.first++) {
        int64_t wins = totals->wins[1][0];
        totals->games = 0;
        if (!play_plainly(&one, totals)) return 0;
        outcomes[notes.round] = totals->wins[1][0] - wins;
    }
    totals->games = batch->count;
    return 1;
}
