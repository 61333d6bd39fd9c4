/* Features into a rating. In Python this is bots/network.py. */

enum { UNITS = 24, FEATURES = sizeof(Features) / sizeof(int64_t) };

typedef struct {
    int64_t lapses, hoards, layered;
    int64_t direct[FEATURES], out[UNITS], hidden[FEATURES][UNITS];
} Weights;

static int64_t score(const Features *f, const Weights *w) {
    int64_t values[FEATURES], units[UNITS] = {0}, rating = 0;
    memcpy(values, f, sizeof values);
    for (int i = 0; i < FEATURES; i++) rating += 100 * values[i] * w->direct[i];
    if (!w->layered) return rating;
    for (int i = 0; i < FEATURES; i++) {
#pragma GCC unroll 24
        for (int unit = 0; unit < UNITS; unit++) units[unit] += values[i] * w->hidden[i][unit];
    }
    for (int unit = 0; unit < UNITS; unit++) rating += w->out[unit] * (units[unit] > 0 ? units[unit] : 0);
    return rating;
}
