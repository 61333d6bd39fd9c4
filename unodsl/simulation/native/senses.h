/* What a seat may see. In Python this is engine/glance.py. `VARIABLES` comes from source.py. */

typedef struct { const Game *game; V seat; } Senses;

enum { CONSTANT, IN_SLOT, IN_BITS };
enum { SEEN_BY_OWNER = 1, SEEN_BY_OTHERS = 2, SEEN_ON_TOP = 4 };

INLINE int64_t value_of(const Senses *eyes, int64_t variable, int64_t owner) {
    V form = VARIABLES[variable].form, place = VARIABLES[variable].place;
    if (form == CONSTANT) return place;
    return form == IN_BITS ? eyes->game->v[place] >> owner & 1 : eyes->game->v[place + owner];
}

INLINE int64_t size_of(const Senses *eyes, int64_t zone, int64_t owner) {
    return eyes->game->zones[VARIABLES[zone].place + owner].size;
}

INLINE int64_t seat_beside(const Senses *eyes, int64_t seat, int64_t clockwise) {
#ifdef SEATING_ORDER
    V seats[SEATS];
    return ring_of(eyes->game, seats, stored(&SEATING_ORDER(eyes->game)), (V)seat, (V)clockwise).at[0];
#else
    return beside(eyes->game, (V)seat, (V)clockwise);
#endif
}

static int64_t faces_in(const Senses *eyes, int64_t zone, int64_t owner, int64_t *into, int64_t start) {
    const Zone *cards = &eyes->game->zones[VARIABLES[zone].place + owner];
    V seers = VARIABLES[zone].form, count = 0;
    V sees_all = seers & (owner == eyes->seat ? SEEN_BY_OWNER : SEEN_BY_OTHERS);
    for (V i = 0; i < cards->size; i++) {
        V card = cards->at[i], on_top = seers & SEEN_ON_TOP && i == cards->size - 1;
        if (sees_all || on_top || REVEALED(eyes->game, card) >> eyes->seat & 1)
            into[start + count++] = face_of(eyes->game, card);
    }
    return count;
}
