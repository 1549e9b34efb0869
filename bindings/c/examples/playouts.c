/* Rates a position's four moves by how long random games last after each. The games run in
 * lockstep, so that every part of a step is one batch call. The argument is the seed. */
#include <stdio.h>
#include <stdlib.h>
#include <tilt2048_inline.h>

enum { GAMES = 1024 };

/* SplitMix64. The random numbers are the caller's, and so is the new tile. */
static uint64_t random_bits(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

static void check(int32_t status) {
    if (status != TILT2048_OK) fprintf(stderr, "%s\n", tilt2048_status_message(status)), exit(1);
}

/* The mean number of moves that random games from `start` make. `start` awaits its new tile. */
static double mean_moves(uint64_t start, uint64_t *seed) {
    uint64_t boards[GAMES], twos[17] = {0}; /* The cell 16 of a finished game gets nothing. */
    uint16_t for_cells[GAMES], for_dirs[GAMES];
    uint8_t is_four[GAMES], cells[GAMES], legal[GAMES], dirs[GAMES];
    size_t len = GAMES, moves = 0;
    for (int cell = 0; cell < 16; cell++) twos[cell] = UINT64_C(1) << 4 * cell;
    for (size_t i = 0; i < len; i++) boards[i] = start;

    for (unsigned step = 1; len > 0; step++) {
        for (size_t i = 0; i < len; i++) {
            const uint64_t bits = random_bits(seed);
            for_cells[i] = (uint16_t)bits, for_dirs[i] = (uint16_t)(bits >> 16);
            is_four[i] = bits < UINT64_MAX / 10;
        }
        check(tilt2048_batch_pick_empty(boards, len, for_cells, cells));
        for (size_t i = 0; i < len; i++) boards[i] |= twos[cells[i]] << is_four[i];

        check(tilt2048_batch_legal_moves_capped(boards, len, legal));
        check(tilt2048_batch_pick_direction(legal, len, for_dirs, dirs));
        check(tilt2048_batch_tilt_each_capped(boards, len, dirs, boards));
        for (size_t i = 0; i < len; i++) moves += legal[i] != 0;

        /* A finished game does no harm, so they are dropped only now and then. */
        if (step % 4 == 0) {
            size_t kept = 0;
            for (size_t i = 0; i < len; i++) boards[kept] = boards[i], kept += legal[i] != 0;
            len = kept;
        }
    }
    return (double)moves / GAMES;
}

int main(int argc, char **argv) {
    const char *const names[4] = {"up", "down", "left", "right"};
    const uint64_t board = 0x0001001201532467; /* 128 64 16 4 / 8 32 2 0 / 4 2 0 0 / 2 0 0 0 */
    uint64_t seed = argc > 1 ? strtoull(argv[1], NULL, 10) : 2048, next[4];
    tilt2048_inline_tilt_all_capped(board, next);
    for (int dir = 0; dir < 4; dir++) {
        if (next[dir] != board) printf("%s: %.1f more moves\n", names[dir], mean_moves(next[dir], &seed));
    }
    return 0;
}
