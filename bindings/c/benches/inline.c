/* Races tilt2048_inline.h and the library's calls against the classic XOR-delta tables.
 * inline.rs builds it, and gives it the boards and their directions on standard input. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilt2048_inline.h>
#include <time.h>

enum { COUNT = 65536, ROWS = 65536, LAPS = 150, ENTRANTS = 3 };
static uint64_t boards[COUNT], out[4 * COUNT], answer[4 * COUNT];
static uint8_t dirs[COUNT];

/* The classic mover: what a tilt changes in each row, already spread into a column for up and down. */
static uint16_t left_delta[ROWS], right_delta[ROWS];
static uint64_t up_delta[ROWS], down_delta[ROWS];

static inline uint64_t transpose(uint64_t board) {
    uint64_t swap = (board ^ board >> 12) & 0x0000F0F00000F0F0;
    board ^= swap ^ swap << 12;
    swap = (board ^ board >> 24) & 0x00000000FF00FF00;
    return board ^ swap ^ swap << 24;
}

static void fill_deltas(void) {
    for (uint32_t row = 0; row < ROWS; row++) {
        left_delta[row] = (uint16_t)(row ^ tilt2048_row_table[row]);
        right_delta[row] = (uint16_t)(row ^ tilt2048_row_table[row] >> 16);
        up_delta[row] = transpose(left_delta[row]);
        down_delta[row] = transpose(right_delta[row]);
    }
}

#define APPLY(deltas, lines, step)                                                   \
    (board ^ deltas[lines & 0xFFFF] ^ (uint64_t)deltas[lines >> 16 & 0xFFFF] << step ^ \
     (uint64_t)deltas[lines >> 32 & 0xFFFF] << 2 * step ^ (uint64_t)deltas[lines >> 48] << 3 * step)

static inline uint64_t classic(uint64_t board, unsigned dir) {
    switch (dir) {
        case 0: return APPLY(up_delta, transpose(board), 4);
        case 1: return APPLY(down_delta, transpose(board), 4);
        case 2: return APPLY(left_delta, board, 16);
        default: return APPLY(right_delta, board, 16);
    }
}

static inline void classic_all(uint64_t board, uint64_t all[4]) {
    all[0] = classic(board, 0), all[1] = classic(board, 1);
    all[2] = classic(board, 2), all[3] = classic(board, 3);
}

#define PASS(name, statement) \
    static void name(void) { for (size_t i = 0; i < COUNT; i++) statement; }
#define TILTS(name, dir)                                                          \
    PASS(classic_##name, out[i] = classic(boards[i], dir))                        \
    PASS(inline_##name, out[i] = tilt2048_inline_tilt_capped(boards[i], dir))     \
    PASS(call_##name, tilt2048_tilt_capped(boards[i], dir, &out[i]))
TILTS(left, TILT2048_LEFT)
TILTS(up, TILT2048_UP)
TILTS(random, dirs[i])
PASS(classic_four, classic_all(boards[i], &out[4 * i]))
PASS(inline_four, tilt2048_inline_tilt_all_capped(boards[i], &out[4 * i]))
PASS(call_four, tilt2048_tilt_all_capped(boards[i], &out[4 * i]))

static size_t per_call;

static void batch_four(void) {
    for (size_t i = 0; i < COUNT; i += per_call) {
        tilt2048_batch_tilt_all_capped(&boards[i], per_call, &out[4 * i]);
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

/* Entrants take turns, and each one's best pass counts. */
static void race(const char *title, int entrants, void (*const passes[])(void)) {
    double best[ENTRANTS] = {1e18, 1e18, 1e18};
    for (int i = 0; i < entrants; i++) {
        memset(out, 0, sizeof out);
        passes[i]();
        if (i == 0) memcpy(answer, out, sizeof out);
        if (memcmp(answer, out, sizeof out)) fprintf(stderr, "%s: other answers\n", title), exit(1);
    }
    for (int turn = 0; turn < LAPS * entrants * 10; turn++) {
        const int i = turn / 10 % entrants;
        const double start = now();
        passes[i]();
        const double time = (now() - start) / COUNT;
        if (time < best[i]) best[i] = time;
    }
    printf("| %s | %.2f |", title, best[0]);
    for (int i = 1; i < entrants; i++) printf(" %.2f (%.2fx) |", best[i], best[0] / best[i]);
    puts("");
}

#define RACE(title, name) race(title, 3, (void (*[])(void)){classic_##name, inline_##name, call_##name})

int main(void) {
    if (fread(boards, 8, COUNT, stdin) != COUNT || fread(dirs, 1, COUNT, stdin) != COUNT) return 1;
    fill_deltas();
    printf("Nanoseconds per board, capped, with compiler %s, on %s.\n\n", __VERSION__, tilt2048_backend());
    puts("| | XOR-delta tables | inline header | library call |\n|---|---|---|---|");
    RACE("left", left);
    RACE("up", up);
    RACE("random direction", random);
    RACE("all four", four);

    puts("\n| all four, boards per call | inline header | batch |\n|---|---|---|");
    for (per_call = 4; per_call <= 256; per_call *= 2) {
        char title[8];
        snprintf(title, sizeof title, "%zu", per_call);
        race(title, 2, (void (*[])(void)){inline_four, batch_four});
    }
    return 0;
}
