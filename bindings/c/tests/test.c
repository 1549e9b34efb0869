/* Tests the C interface. The argument is the path of tests/cases.txt.
 * Outputs come from malloc, uninitialised and of the exact size, so that valgrind sees any slip. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilt2048.h>

#include "check.h"
#include "on_threads.h"

enum { LEN = 300 };
static const char *const NAMES[4] = {"up", "down", "left", "right"};

/* A board of the cases file in each form. `raised` has every tile multiplied by 65536. */
struct board {
    uint32_t tiles[16];
    uint8_t wide[16], raised[16];
    uint64_t packed;
    int packs;
};

static struct board read_board(char *text) {
    struct board board = {.packs = 1};
    for (int cell = 0; cell < 16; cell++) {
        uint8_t exponent = 0;
        board.tiles[cell] = (uint32_t)strtoul(text + strspn(text, " /"), &text, 10);
        while (board.tiles[cell] >> exponent > 1) exponent++;
        board.wide[cell] = exponent;
        board.raised[cell] = (uint8_t)(exponent ? exponent + 16 : 0);
        board.packed |= (uint64_t)(exponent & 15) << 4 * cell;
        board.packs &= exponent < 16;
    }
    return board;
}

#define WIDE_GIVES(call, expected) (OK(call), CHECK(memcmp(wide, (expected), 16) == 0))
#define PACKED_GIVES(call, expected) (OK(call), CHECK(packed == (expected)))

static void check_case(char *line) {
    char *fields[9];
    uint32_t tiles[16];
    uint8_t wide[16], dir = 0, legal = 0, found;
    uint64_t packed;
    for (int i = 0; i < 9; i++) CHECK(fields[i] = strtok(i ? NULL : line, "|"));
    for (uint8_t i = 0; i < 4; i++) {
        if (strstr(fields[1], NAMES[i])) dir = i;
        if (strstr(fields[4], NAMES[i])) legal |= (uint8_t)(1 << i);
    }
    const struct board before = read_board(fields[2]), after = read_board(fields[3]);
    const struct board merged = read_board(fields[5]), canonical = read_board(fields[6]);

    OK(tilt2048_tilt_matrix(before.tiles, dir, tiles));
    CHECK(memcmp(tiles, after.tiles, sizeof tiles) == 0);
    WIDE_GIVES(tilt2048_wide_tilt(before.wide, dir, wide), after.wide);
    WIDE_GIVES(tilt2048_wide_merged_tiles(before.wide, dir, wide), merged.wide);
    WIDE_GIVES(tilt2048_wide_canonical(before.wide, wide), canonical.wide);
    OK(tilt2048_wide_legal_moves(before.wide, &found));
    CHECK(found == legal);
    if (!before.packs) return;

    CHECK(tilt2048_legal_moves(before.packed) == legal);
    CHECK(tilt2048_canonical(before.packed) == canonical.packed);
    if (after.packs) {
        PACKED_GIVES(tilt2048_tilt(before.packed, dir, &packed), after.packed);
        PACKED_GIVES(tilt2048_merged_tiles(before.packed, dir, &packed), merged.packed);
    } else {
        CHECK(tilt2048_tilt(before.packed, dir, &packed) == TILT2048_OVERFLOW);
    }
    const struct board capped = read_board(fields[7]), capped_merged = read_board(fields[8]);
    PACKED_GIVES(tilt2048_tilt_capped(before.packed, dir, &packed), capped.packed);
    PACKED_GIVES(tilt2048_merged_tiles_capped(before.packed, dir, &packed), capped_merged.packed);
    WIDE_GIVES(tilt2048_wide_tilt_capped(before.raised, dir, wide), capped.raised);
    WIDE_GIVES(tilt2048_wide_merged_tiles_capped(before.raised, dir, wide), capped_merged.raised);
}

static void shared_cases(const char *path) {
    char line[1024];
    int count = 0;
    FILE *file = fopen(path, "r");
    CHECK(file != NULL);
    while (fgets(line, sizeof line, file)) {
        if (line[0] == '#' || line[0] == '\n') continue;
        check_case(line);
        count++;
    }
    fclose(file);
    CHECK(count >= 56);
}

/* Boards of tiles up to 8, which merge often and never overflow. */
static void fill(uint64_t boards[LEN], uint8_t wide[16 * LEN], uint8_t dirs[LEN]) {
    uint64_t state = 2048;
    for (size_t i = 0; i < LEN; i++) {
        boards[i] = next_random(&state) & 0x3333333333333333u;
        dirs[i] = (uint8_t)(state >> 62);
    }
    OK(tilt2048_batch_unpack(boards, LEN, wide));
}

/* Runs a packed call and its wide twin, which write `count` boards to `out` and `wide_out`, and
 * compares board i of both with `expected`. */
#define BOTH(packed_call, wide_call, count, expected)                  \
    do {                                                               \
        uint64_t *out = malloc(8 * (count)), *again = malloc(8 * (count)); \
        uint8_t *wide_out = malloc(16 * (count));                      \
        OK(packed_call);                                               \
        OK(wide_call);                                                 \
        OK(tilt2048_batch_pack(wide_out, (count), again));             \
        for (size_t i = 0; i < (count); i++) CHECK(out[i] == (expected) && again[i] == out[i]); \
        free(out), free(again), free(wide_out);                        \
    } while (0)

static uint64_t one(int32_t (*call)(uint64_t, uint8_t, uint64_t *), uint64_t board, size_t dir) {
    uint64_t result;
    OK(call(board, (uint8_t)dir, &result));
    return result;
}

static void *batches_agree_with_single_calls(void *unused) {
    uint64_t boards[LEN], spare[LEN];
    uint8_t wide[16 * LEN], wide_spare[16 * LEN], dirs[LEN], legal[LEN], wide_legal[LEN];
    fill(boards, wide, dirs);
#define COPY memcpy(out, boards, sizeof boards)
#define WIDE_COPY memcpy(wide_out, wide, sizeof wide)
    BOTH(tilt2048_batch_tilt(boards, LEN, 1, out), tilt2048_wide_batch_tilt(wide, LEN, 1, wide_out),
         LEN, one(tilt2048_tilt, boards[i], 1));
    BOTH(tilt2048_batch_tilt(COPY, LEN, 2, out), tilt2048_wide_batch_tilt(WIDE_COPY, LEN, 2, wide_out),
         LEN, one(tilt2048_tilt, boards[i], 2));
    BOTH(tilt2048_batch_tilt_each(boards, LEN, dirs, out),
         tilt2048_wide_batch_tilt_each(wide, LEN, dirs, wide_out),
         LEN, one(tilt2048_tilt, boards[i], dirs[i]));
    BOTH(tilt2048_batch_tilt_each(COPY, LEN, dirs, out),
         tilt2048_wide_batch_tilt_each(WIDE_COPY, LEN, dirs, wide_out),
         LEN, one(tilt2048_tilt, boards[i], dirs[i]));
    BOTH(tilt2048_batch_tilt_each_with_merged(boards, LEN, dirs, spare, out),
         tilt2048_wide_batch_tilt_each_with_merged(wide, LEN, dirs, wide_spare, wide_out),
         LEN, one(tilt2048_merged_tiles, boards[i], dirs[i]));
    BOTH(tilt2048_batch_tilt_each_with_merged(COPY, LEN, dirs, out, spare),
         tilt2048_wide_batch_tilt_each_with_merged(WIDE_COPY, LEN, dirs, wide_out, wide_spare),
         LEN, one(tilt2048_tilt, boards[i], dirs[i]));
    CHECK(spare[LEN - 1] == one(tilt2048_merged_tiles, boards[LEN - 1], dirs[LEN - 1]));
    BOTH(tilt2048_batch_tilt_all(boards, LEN, out), tilt2048_wide_batch_tilt_all(wide, LEN, wide_out),
         4 * LEN, one(tilt2048_tilt, boards[i / 4], i % 4));
    BOTH(tilt2048_tilt_all(boards[0], out), tilt2048_wide_tilt_all(wide, wide_out),
         4, one(tilt2048_tilt, boards[0], i));
    BOTH(tilt2048_batch_canonical(boards, LEN, out),
         tilt2048_wide_batch_canonical(WIDE_COPY, LEN, wide_out), LEN, tilt2048_canonical(boards[i]));
    BOTH(tilt2048_batch_canonical(memcpy(out, boards, 8), 1, out), tilt2048_wide_canonical(wide, wide_out),
         1, tilt2048_canonical(boards[0]));
    OK(tilt2048_batch_legal_moves(boards, LEN, legal));
    OK(tilt2048_wide_batch_legal_moves(wide, LEN, wide_legal));
    for (size_t i = 0; i < LEN; i++) {
        CHECK(legal[i] == tilt2048_legal_moves(boards[i]) && wide_legal[i] == legal[i]);
    }
    /* The main thread's failures have left this thread's index alone. */
    CHECK(tilt2048_error_index() == SIZE_MAX);
    return unused;
}

/* Its top row is 32768 32768 2 2, and its first column 32768 32768 4 4. */
#define TOPS UINT64_C(0x00020002000F11FF)
static const uint64_t TOPS_TILTED[4] = {0x00000003000F11FF, 0x11F3000F000F0000, 0x00020002000F02FF,
                                        0x20002000F0002FF0};

/* Whether wide boards are these packed ones, with every tile multiplied by 65536. */
static int are_raised(const uint8_t *wide, const uint64_t *packed, size_t count) {
    for (size_t at = 0; at < 16 * count; at++) {
        const unsigned exponent = packed[at / 16] >> 4 * (at % 16) & 15;
        if (wide[at] != (exponent ? exponent + 16 : 0)) return 0;
    }
    return 1;
}

static void the_capped_rule(void) {
    const uint64_t tops = TOPS, stuck = UINT64_MAX, made = 0x0200, *all = TOPS_TILTED, *moved = all + 2;
    const uint8_t left = TILT2048_LEFT;
    uint64_t out[4], merged;
    uint8_t wide[16] = {31, 31, 17, 17, 31, 0, 0, 0, 18, 0, 0, 0, 18}, wide_out[64], wide_merged[16], legal;
/* The checked call fails, and the capped one writes `count` boards, which are `expected`. The
 * arguments come in parentheses, since Microsoft's preprocessor passes variadic ones on as one. */
#define RULES(name, arguments)                                               \
    (CHECK(name arguments == TILT2048_OVERFLOW), memset(out, 7, sizeof out), \
     memset(wide_out, 7, sizeof wide_out), OK(name##_capped arguments))
#define PACKED(expected, count, name, arguments) (RULES(name, arguments), CHECK(!memcmp(out, expected, 8 * count)))
#define WIDE(expected, count, name, arguments) (RULES(name, arguments), CHECK(are_raised(wide_out, expected, count)))
    PACKED(moved, 1, tilt2048_tilt, (tops, left, out));
    PACKED(&made, 1, tilt2048_merged_tiles, (tops, left, out));
    PACKED(all, 4, tilt2048_tilt_all, (tops, out));
    PACKED(moved, 1, tilt2048_batch_tilt, (&tops, 1, left, out));
    PACKED(moved, 1, tilt2048_batch_tilt_each, (&tops, 1, &left, out));
    PACKED(moved, 1, tilt2048_batch_tilt_each_with_merged, (&tops, 1, &left, out, &merged));
    PACKED(all, 4, tilt2048_batch_tilt_all, (&tops, 1, out));
    WIDE(moved, 1, tilt2048_wide_tilt, (wide, left, wide_out));
    WIDE(&made, 1, tilt2048_wide_merged_tiles, (wide, left, wide_out));
    WIDE(all, 4, tilt2048_wide_tilt_all, (wide, wide_out));
    WIDE(moved, 1, tilt2048_wide_batch_tilt, (wide, 1, left, wide_out));
    WIDE(moved, 1, tilt2048_wide_batch_tilt_each, (wide, 1, &left, wide_out));
    WIDE(moved, 1, tilt2048_wide_batch_tilt_each_with_merged, (wide, 1, &left, wide_out, wide_merged));
    WIDE(all, 4, tilt2048_wide_batch_tilt_all, (wide, 1, wide_out));
    CHECK(merged == made && are_raised(wide_merged, &made, 1));

    memset(wide, 31, 16);
#define LEGAL(name, arguments) \
    (OK(name arguments), CHECK(legal == 15), OK(name##_capped arguments), CHECK(legal == 0))
    LEGAL(tilt2048_batch_legal_moves, (&stuck, 1, &legal));
    LEGAL(tilt2048_wide_legal_moves, (wide, &legal));
    LEGAL(tilt2048_wide_batch_legal_moves, (wide, 1, &legal));
    CHECK(tilt2048_legal_moves(stuck) == 15 && tilt2048_legal_moves_capped(stuck) == 0);
}

static void overflow_in_place_leaves_the_rest(void) {
    uint64_t boards[LEN], before[LEN], merged[LEN];
    uint8_t wide[16 * LEN], dirs[LEN];
    fill(before, wide, dirs);
    before[277] = UINT64_MAX;
    memcpy(boards, before, sizeof boards);
    FAILS(tilt2048_batch_tilt_each_with_merged(boards, LEN, dirs, boards, merged), TILT2048_OVERFLOW, 277);
    for (size_t i = 0; i < LEN; i++) {
        CHECK(boards[i] == (i < 277 ? one(tilt2048_tilt, before[i], dirs[i]) : before[i]));
    }
}

static void bad_arguments_write_nothing(void) {
    struct { uint64_t boards[LEN], out[LEN]; uint8_t wide[16 * LEN], dirs[LEN]; uint32_t tiles[16]; } a, before;
    memset(&a, 0, sizeof a);
    fill(a.boards, a.wide, a.dirs);
    a.wide[16 * 299 + 5] = 32, a.dirs[298] = 4, a.tiles[0] = 2, a.tiles[1] = 2, a.tiles[9] = 3;
    memcpy(&before, &a, sizeof a);

    FAILS(tilt2048_batch_tilt(NULL, 1, 0, a.out), TILT2048_NULL_POINTER, SIZE_MAX);
    FAILS(tilt2048_batch_tilt(a.boards, 1, 0, NULL), TILT2048_NULL_POINTER, SIZE_MAX);
    FAILS(tilt2048_batch_tilt_each(a.boards, 1, NULL, a.out), TILT2048_NULL_POINTER, SIZE_MAX);
    FAILS(tilt2048_tilt(0x11, 0, NULL), TILT2048_NULL_POINTER, SIZE_MAX);
    FAILS(tilt2048_wide_tilt(NULL, 0, a.wide), TILT2048_NULL_POINTER, SIZE_MAX);
    FAILS(tilt2048_tilt_matrix(NULL, 0, a.tiles), TILT2048_NULL_POINTER, SIZE_MAX);
    FAILS(tilt2048_batch_tilt(a.boards, 9, 0, a.boards + 1), TILT2048_OVERLAP, SIZE_MAX);
    FAILS(tilt2048_batch_tilt(a.boards + 8, 9, 0, a.boards), TILT2048_OVERLAP, SIZE_MAX);
    FAILS(tilt2048_batch_tilt_all(a.boards, 9, a.boards), TILT2048_OVERLAP, SIZE_MAX);
    FAILS(tilt2048_batch_tilt_each(a.boards, 9, (uint8_t *)a.out, a.out), TILT2048_OVERLAP, SIZE_MAX);
    FAILS(tilt2048_batch_tilt_each_with_merged(a.boards, 9, a.dirs, a.out, a.out), TILT2048_OVERLAP, SIZE_MAX);
    FAILS(tilt2048_batch_tilt(a.boards, SIZE_MAX / 4, 0, a.out), TILT2048_BAD_LENGTH, SIZE_MAX);
    FAILS(tilt2048_batch_tilt(a.boards, 1, 0, (uint64_t *)((uintptr_t)a.out + 1)), TILT2048_MISALIGNED, SIZE_MAX);
    FAILS(tilt2048_batch_tilt(a.boards, LEN, 4, a.out), TILT2048_BAD_DIRECTION, SIZE_MAX);
    FAILS(tilt2048_tilt(0x11, 255, a.out), TILT2048_BAD_DIRECTION, SIZE_MAX);
    FAILS(tilt2048_batch_tilt_each(a.boards, LEN, a.dirs, a.out), TILT2048_BAD_DIRECTION, 298);
    FAILS(tilt2048_wide_batch_tilt(a.wide, LEN, 0, a.wide), TILT2048_BAD_EXPONENT, 299);
    FAILS(tilt2048_wide_tilt(a.wide + 16 * 299, 0, a.wide), TILT2048_BAD_EXPONENT, 5);
    FAILS(tilt2048_tilt_matrix(a.tiles, 2, a.tiles), TILT2048_BAD_TILE, 9);
    CHECK(memcmp(&before, &a, sizeof a) == 0);

    OK(tilt2048_batch_tilt(NULL, 0, 0, NULL));
    OK(tilt2048_batch_tilt_each_with_merged(NULL, 0, NULL, NULL, NULL));
    OK(tilt2048_batch_tilt(a.boards, 9, 0, a.boards + 9));
    a.wide[16] = 16;
    FAILS(tilt2048_batch_pack(a.wide, 9, a.out), TILT2048_TOO_LARGE, 1);
}

static void directions_by_name(void) {
    const char *const unknown[] = {"", "l", "2", "left right", "l\351ft"};
    uint8_t dir = 0;
    for (uint8_t number = 0; number < 4; number++) {
        OK(tilt2048_direction_from_name(NAMES[number], &dir));
        CHECK(dir == number);
    }
    OK(tilt2048_direction_from_name(" Left\r\n", &dir));
    for (size_t at = 0; at < sizeof unknown / sizeof *unknown; at++) {
        FAILS(tilt2048_direction_from_name(unknown[at], &dir), TILT2048_BAD_DIRECTION, SIZE_MAX);
    }
    FAILS(tilt2048_direction_from_name(NULL, &dir), TILT2048_NULL_POINTER, SIZE_MAX);
    FAILS(tilt2048_direction_from_name("up", NULL), TILT2048_NULL_POINTER, SIZE_MAX);
    CHECK(dir == TILT2048_LEFT);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    shared_cases(argv[1]);
    the_capped_rule();
    directions_by_name();
    overflow_in_place_leaves_the_rest();
    bad_arguments_write_nothing();
    run_on_threads(batches_agree_with_single_calls);
    CHECK(tilt2048_row_table[0x2110] == 0x22000022);
    for (int32_t status = TILT2048_OK; status <= TILT2048_BAD_SYMMETRY; status++) {
        CHECK(strcmp(tilt2048_status_message(status), tilt2048_status_message(-1)) != 0);
    }
    printf("all C tests of %d.%d.%d passed on %s\n", TILT2048_VERSION_MAJOR, TILT2048_VERSION_MINOR,
           TILT2048_VERSION_PATCH, tilt2048_backend());
    return 0;
}
