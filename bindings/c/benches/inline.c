/* Races tilt2048_inline.h and the library's calls against the best public designs, written in C.
 * inline.rs builds it, and gives it the boards and their directions on standard input. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilt2048_inline.h>
#include <time.h>

enum { COUNT = 65536, ROWS = 65536, LAPS = 60, ENTRANTS = 5, SEARCHES = 16 };
static uint64_t boards[COUNT], out[8 * COUNT], answer[8 * COUNT];
static uint8_t dirs[COUNT], sets[COUNT], *const bytes = (uint8_t *)out;
static uint16_t picks[COUNT];
static uint32_t matrices[COUNT][16];

/* The classic mover: what a tilt changes in each row, already spread into a column for up and down. */
static uint16_t left_delta[ROWS], right_delta[ROWS];
static uint64_t up_delta[ROWS], down_delta[ROWS];
static uint8_t movable[ROWS];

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
        movable[row] = (left_delta[row] != 0) | (right_delta[row] != 0) << 1;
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

/* One entry for each row serves every direction. */
static inline void both_sides(uint64_t a, uint64_t b, uint64_t c, uint64_t d, uint64_t *near, uint64_t *far) {
    const uint64_t even = tilt2048_row_table[a] | (uint64_t)tilt2048_row_table[c] << 32;
    const uint64_t odd = tilt2048_row_table[b] | (uint64_t)tilt2048_row_table[d] << 32;
    const uint64_t swap = (even >> 16 ^ odd) & 0x0000FFFF0000FFFF;
    *near = even ^ swap << 16, *far = odd ^ swap;
}

static inline uint64_t column(uint64_t board, int shift) {
#ifdef TILT2048_PEXT_
    return _pext_u64(board, UINT64_C(0x000F000F000F000F) << shift);
#else
    return (board >> shift & 0x000F000F000F000F) * 0x0001001001001000 >> 48;
#endif
}

static inline void classic_all(uint64_t board, uint64_t all[4]) {
    uint64_t up, down;
    both_sides(column(board, 0), column(board, 4), column(board, 8), column(board, 12), &up, &down);
    both_sides(board & 0xFFFF, board >> 16 & 0xFFFF, board >> 32 & 0xFFFF, board >> 48, &all[2], &all[3]);
    all[0] = transpose(up), all[1] = transpose(down);
}

static inline unsigned flags(uint64_t rows) {
    return movable[rows & 0xFFFF] | movable[rows >> 16 & 0xFFFF] | movable[rows >> 32 & 0xFFFF] | movable[rows >> 48];
}

static inline uint64_t flip(uint64_t b) { return b << 48 | (b & 0xFFFF0000) << 16 | (b >> 16 & 0xFFFF0000) | b >> 48; }

static inline uint64_t mirror(uint64_t b) {
    return (b & 0x000F000F000F000F) << 12 | (b & 0x00F000F000F000F0) << 4 | (b >> 4 & 0x00F000F000F000F0) | (b >> 12 & 0x000F000F000F000F);
}

static inline void plain_images(uint64_t board, uint64_t all[8]) {
    const uint64_t turned = transpose(board);
    all[0] = board, all[1] = mirror(board), all[2] = flip(board), all[3] = flip(mirror(board));
    all[4] = turned, all[5] = mirror(turned), all[6] = flip(turned), all[7] = flip(mirror(turned));
}

static inline uint64_t plain_canonical(uint64_t board) {
    uint64_t all[8];
    plain_images(board, all);
    for (int i = 1; i < 8; i++) board = all[i] < board ? all[i] : board;
    return board;
}

static inline unsigned plain_mask(uint64_t board) {
    unsigned mask = 0;
    for (int cell = 0; cell < 16; cell++) mask |= (unsigned)((board >> 4 * cell & 15) == 0) << cell;
    return mask;
}

static inline unsigned plain_pick(unsigned mask, uint16_t pick, unsigned none) {
    for (int rank = pick * __builtin_popcount(mask) >> 16; rank > 0; rank--) mask &= mask - 1;
    return mask ? (unsigned)__builtin_ctz(mask) : none;
}

/* The mover that most C programs start with. It checks nothing. */
static inline void plain_matrix(const uint32_t board[16], unsigned dir, uint32_t tilted[16]) {
    static const int firsts[] = {0, 12, 0, 3}, line_steps[] = {1, 1, 4, 4}, steps[] = {4, -4, 1, -1};
    memset(tilted, 0, 16 * sizeof *tilted);
    for (int line = 0; line < 4; line++) {
        const int first = firsts[dir] + line * line_steps[dir], step = steps[dir];
        uint32_t mergeable = 0;
        for (int place = 0, next = first; place < 4; place++) {
            const uint32_t tile = board[first + place * step];
            if (!tile) continue;
            if (tile == mergeable) {
                tilted[next - step] = 2 * tile, mergeable = 0;
            } else {
                tilted[next] = mergeable = tile, next += step;
            }
        }
    }
}

#define OK(call) if (call != TILT2048_OK) abort()

/* One board at a time, as in a search: the barrier keeps the loop from being vectorised. */
#define PASS(name, statement) \
    static void name(void) { for (size_t i = 0; i < COUNT; i++) { statement; __asm__ volatile(""); } }
#define TILTS(name, dir)                                                          \
    PASS(classic_##name, out[i] = classic(boards[i], dir))                        \
    PASS(inline_##name, out[i] = tilt2048_inline_tilt_capped(boards[i], dir))     \
    PASS(call_##name, OK(tilt2048_tilt_capped(boards[i], dir, &out[i])))
TILTS(left, TILT2048_LEFT)
TILTS(up, TILT2048_UP)
TILTS(random, dirs[i])
PASS(classic_four, classic_all(boards[i], &out[4 * i]))
PASS(inline_four, tilt2048_inline_tilt_all_capped(boards[i], &out[4 * i]))
PASS(call_four, OK(tilt2048_tilt_all_capped(boards[i], &out[4 * i])))

PASS(classic_legal, bytes[i] = flags(transpose(boards[i])) | flags(boards[i]) << 2)
PASS(inline_legal, bytes[i] = tilt2048_inline_legal_moves_capped(boards[i]))
PASS(call_legal, bytes[i] = tilt2048_legal_moves_capped(boards[i]))
PASS(classic_transposed, out[i] = transpose(boards[i]))
PASS(inline_transposed, out[i] = tilt2048_inline_transposed(boards[i]))
PASS(call_transposed, OK(tilt2048_transformed(boards[i], TILT2048_TRANSPOSE, &out[i])))
PASS(classic_images, plain_images(boards[i], &out[8 * i]))
PASS(inline_images, tilt2048_inline_images(boards[i], &out[8 * i]))
PASS(call_images, OK(tilt2048_images(boards[i], &out[8 * i])))
PASS(classic_canonical, out[i] = plain_canonical(boards[i]))
PASS(inline_canonical, out[i] = tilt2048_inline_canonical(boards[i]))
PASS(call_canonical, out[i] = tilt2048_canonical(boards[i]))
PASS(classic_mask, out[i] = plain_mask(boards[i]))
PASS(inline_mask, out[i] = tilt2048_inline_empty_mask(boards[i]))
PASS(call_mask, out[i] = tilt2048_empty_mask(boards[i]))
PASS(classic_cell, bytes[i] = plain_pick(tilt2048_inline_empty_mask(boards[i]), picks[i], 16))
PASS(inline_cell, bytes[i] = tilt2048_inline_pick_empty(boards[i], picks[i]))
PASS(call_cell, OK(tilt2048_batch_pick_empty(&boards[i], 1, &picks[i], &bytes[i])))
PASS(classic_move, bytes[i] = plain_pick(sets[i], picks[i], 0))
PASS(inline_move, bytes[i] = tilt2048_inline_pick_direction(sets[i], picks[i]))
PASS(call_move, OK(tilt2048_batch_pick_direction(&sets[i], 1, &picks[i], &bytes[i])))
PASS(classic_matrix, plain_matrix(matrices[i], dirs[i], (uint32_t *)out + 16 * i))
PASS(call_matrix, OK(tilt2048_tilt_matrix(matrices[i], dirs[i], (uint32_t *)out + 16 * i)))

#define IN_CALLS(name, len, call) \
    static void name##_##len(void) { for (size_t i = 0, n = len; i < COUNT; i += n) OK(call); }
#define BATCHES(name, call) IN_CALLS(name, 8, call) IN_CALLS(name, 16, call) IN_CALLS(name, 64, call) IN_CALLS(name, 1024, call)
BATCHES(left, tilt2048_batch_tilt_capped(&boards[i], n, TILT2048_LEFT, &out[i]))
BATCHES(random, tilt2048_batch_tilt_each_capped(&boards[i], n, &dirs[i], &out[i]))
BATCHES(four, tilt2048_batch_tilt_all_capped(&boards[i], n, &out[4 * i]))
BATCHES(legal, tilt2048_batch_legal_moves_capped(&boards[i], n, &bytes[i]))
BATCHES(canonical, tilt2048_batch_canonical(&boards[i], n, &out[i]))

/* Expectimax, with a leaf rated by a table of rows and columns. */
static float rating[ROWS];

static inline float rate(uint64_t rows) {
    return rating[rows & 0xFFFF] + rating[rows >> 16 & 0xFFFF] + rating[rows >> 32 & 0xFFFF] + rating[rows >> 48];
}

#define SEARCH(name, tilt_all)                                                                     \
    static float name(uint64_t board, int depth) {                                                 \
        uint64_t next[4];                                                                          \
        float best = 0;                                                                            \
        tilt_all(board, next);                                                                     \
        for (int dir = 0; dir < 4; dir++) {                                                        \
            if (next[dir] == board) continue;                                                      \
            float value = depth ? 0 : rate(next[dir]) + rate(transpose(next[dir]));                \
            const unsigned empty = depth ? tilt2048_inline_empty_mask(next[dir]) : 0;              \
            for (unsigned rest = empty; rest; rest &= rest - 1) {                                  \
                const uint64_t two = UINT64_C(1) << 4 * __builtin_ctz(rest);                       \
                value += 0.9f * name(next[dir] | two, depth - 1) + 0.1f * name(next[dir] | two << 1, depth - 1); \
            }                                                                                      \
            value /= depth ? __builtin_popcount(empty) : 1;                                        \
            best = value > best ? value : best;                                                    \
        }                                                                                          \
        return best;                                                                               \
    }                                                                                              \
    static void name##_pass(void) { for (int i = 0; i < SEARCHES; i++) out[i] = (uint64_t)(1000 * name(boards[i], 2)); }
#define FOUR_MOVES(board, all) (all[0] = classic(board, 0), all[1] = classic(board, 1), all[2] = classic(board, 2), all[3] = classic(board, 3))
SEARCH(usual_search, FOUR_MOVES)
SEARCH(classic_search, classic_all)
SEARCH(inline_search, tilt2048_inline_tilt_all_capped)

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

#define ONE(title, name) {NULL, title, COUNT, {classic_##name, inline_##name, call_##name}, {0}}
#define BY_LENGTH(title, name) {NULL, title, COUNT, {inline_##name, name##_8, name##_16, name##_64, name##_1024}, {0}}
#define TABLE(header) {header, NULL, 0, {NULL}, {0}}

static struct race {
    const char *header, *title;
    double per;
    void (*passes[ENTRANTS + 1])(void);
    double best[ENTRANTS];
} races[] = {
    TABLE("| | plain C | inline header | library call |\n|---|---|---|---|"),
    ONE("left", left),
    ONE("up", up),
    ONE("random direction", random),
    ONE("all four", four),
    ONE("legal moves", legal),
    ONE("transposed", transposed),
    ONE("images", images),
    ONE("canonical", canonical),
    ONE("empty mask", mask),
    ONE("pick empty", cell),
    ONE("pick direction", move),
    TABLE("| | plain C | library call |\n|---|---|---|"),
    {NULL, "a matrix, random direction", COUNT, {classic_matrix, call_matrix}, {0}},
    TABLE("| | inline header | batches of 8 | of 16 | of 64 | of 1,024 |\n|---|---|---|---|---|---|"),
    BY_LENGTH("left", left),
    BY_LENGTH("random direction", random),
    BY_LENGTH("all four", four),
    BY_LENGTH("legal moves", legal),
    BY_LENGTH("canonical", canonical),
    TABLE("| microseconds a search | four single moves | one entry a row | inline header |\n|---|---|---|---|"),
    {NULL, "expectimax", 1000 * SEARCHES, {usual_search_pass, classic_search_pass, inline_search_pass}, {0}},
};
#define EACH_RACE for (struct race *race = races; race < races + sizeof races / sizeof *races; race++)
#define EACH_ENTRANT for (int i = 0; race->passes[i]; i++)

int main(void) {
    if (fread(boards, 8, COUNT, stdin) != COUNT || fread(dirs, 1, COUNT, stdin) != COUNT) return 1;
    fill_deltas();
    for (size_t i = 0; i < COUNT; i++) {
        picks[i] = (uint16_t)rand(), sets[i] = tilt2048_legal_moves_capped(boards[i]);
        rating[i] = __builtin_popcount(plain_mask(i));
        for (int cell = 0; cell < 16; cell++) matrices[i][cell] = 1u << (boards[i] >> 4 * cell & 15) & ~1u;
    }
    EACH_RACE EACH_ENTRANT {
        memset(out, 0xA5, sizeof out);
        race->passes[i]();
        if (i == 0) memcpy(answer, out, sizeof out);
        if (memcmp(answer, out, sizeof out)) return fprintf(stderr, "%s: other answers\n", race->title), 1;
    }
    /* A shared machine is slow for seconds at a time, so each race is spread over the whole run. */
    for (int lap = 0; lap < LAPS; lap++) EACH_RACE EACH_ENTRANT {
        for (int pass = 0; pass < 10; pass++) {
            const double start = now();
            race->passes[i]();
            const double time = (now() - start) / race->per;
            if (!race->best[i] || time < race->best[i]) race->best[i] = time;
        }
    }
    printf("Nanoseconds per board, capped, with compiler %s, on %s.\n", __VERSION__, tilt2048_backend());
    EACH_RACE {
        race->header ? printf("\n%s", race->header) : printf("| %s |", race->title);
        EACH_ENTRANT printf(i ? " %.2f (%.2fx) |" : " %.2f |", race->best[i], race->best[0] / race->best[i]);
        puts("");
    }
    return 0;
}
