/* Added to the generated C, so that a watcher can read the state. */

EXPORT const V *variables_in(const Game *g) { return g->v; }
EXPORT const V *cards_in(const Game *g, V zone) { return g->zones[zone].at; }
EXPORT V size_of_zone(const Game *g, V zone) { return g->zones[zone].size; }
