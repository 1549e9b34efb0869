/* Tests the calls that a search makes besides a plain tilt: against drawn boards, and batches
 * against single calls. Outputs come from malloc, so that valgrind sees any slip. */
#include <string.h>
#include <tilt2048_inline.h>

#include "check.h"

enum { LEN = 300 };

static void one_board(void) {
    const uint64_t board = 0x2101; /* top row 2 0 2 4 */
    const uint64_t images[8] = {
        0x0000000000002101, 0x0000000000001012, 0x2101000000000000, 0x1012000000000000,
        0x0002000100000001, 0x2000100000001000, 0x0001000000010002, 0x1000000010002000};
    uint64_t out[8], merged[4];
    uint8_t destinations[16], symmetry, dir;
    uint16_t merges;

    OK(tilt2048_images(board, out));
    CHECK(memcmp(out, images, sizeof images) == 0);
    for (uint8_t by = 0; by < 8; by++) {
        OK(tilt2048_transformed(board, by, out));
        CHECK(out[0] == images[by]);
        OK(tilt2048_symmetry_inverse(by, &symmetry));
        OK(tilt2048_transformed(images[by], symmetry, out));
        CHECK(out[0] == board);
    }
    OK(tilt2048_direction_transformed(TILT2048_LEFT, TILT2048_CLOCKWISE, &dir));
    CHECK(dir == TILT2048_UP);
    OK(tilt2048_canonical_with_symmetry(board, out, &symmetry));
    CHECK(out[0] == 0x1012 && symmetry == TILT2048_FLIP_LEFT_RIGHT);
    OK(tilt2048_canonical_under(images[4], TILT2048_TRANSPOSE, out));
    CHECK(out[0] == board);
    CHECK(tilt2048_empty_mask(board) == 0xFFF2);

    OK(tilt2048_tilt_all_with_merged(board, out, merged));
    CHECK(out[0] == board && out[2] == 0x0022 && out[3] == 0x2200);
    CHECK(merged[0] == 0 && merged[2] == 0x0002 && merged[3] == 0x0200);
    FAILS(tilt2048_tilt_all_with_merged(0x11FF, out, merged), TILT2048_OVERFLOW, 0);
    OK(tilt2048_tilt_all_with_merged_capped(0x11FF, out, merged));
    CHECK(out[2] == 0x02FF && merged[2] == 0x0200);

    OK(tilt2048_trace(board, TILT2048_LEFT, destinations, &merges));
    CHECK(memcmp(destinations, "\0\377\0\1\377", 5) == 0 && merges == 5);
    OK(tilt2048_trace(0xFF0, TILT2048_LEFT, destinations, &merges));
    CHECK(destinations[0] == TILT2048_NO_CELL && destinations[2] == 0 && merges == 6);
    OK(tilt2048_trace_capped(0xFF0, TILT2048_LEFT, destinations, &merges));
    CHECK(destinations[2] == 1 && merges == 0);
}

static void batches(const uint64_t boards[LEN], int capped) {
    uint64_t *all = malloc(32 * LEN), *merged = malloc(32 * LEN), *moved = malloc(32 * LEN);
    uint64_t *images = malloc(64 * LEN), *least = malloc(8 * LEN), in_place[LEN], one[8], made[4];
    size_t count, seen = 0;
    OK((capped ? tilt2048_batch_tilt_all_with_merged_capped
               : tilt2048_batch_tilt_all_with_merged)(boards, LEN, all, merged));
    OK((capped ? tilt2048_batch_successors_capped : tilt2048_batch_successors)(boards, LEN, moved, &count));
    OK(tilt2048_batch_images(boards, LEN, images));
    OK(tilt2048_batch_canonical_under(boards, LEN, TILT2048_CLOCKWISE, least));
    memcpy(in_place, boards, sizeof in_place);
    OK(tilt2048_batch_canonical_under(in_place, LEN, TILT2048_CLOCKWISE, in_place));

    for (size_t i = 0; i < LEN; i++) {
        OK(tilt2048_tilt_all_with_merged_capped(boards[i], one, made));
        CHECK(memcmp(all + 4 * i, one, 32) == 0 && memcmp(merged + 4 * i, made, 32) == 0);
        for (int dir = 0; dir < 4; dir++) CHECK(one[dir] == boards[i] || moved[seen++] == one[dir]);
        OK(tilt2048_images(boards[i], one));
        CHECK(memcmp(images + 8 * i, one, 64) == 0);
        OK(tilt2048_canonical_under(boards[i], TILT2048_CLOCKWISE, one));
        CHECK(least[i] == one[0] && in_place[i] == one[0]);
    }
    for (uint8_t by = 0; by < 8; by++) {
        uint8_t wide[16 * LEN];
        OK(tilt2048_batch_transformed(boards, LEN, by, least));
        OK(tilt2048_batch_unpack(boards, LEN, wide));
        OK(tilt2048_wide_batch_transformed(wide, LEN, by, wide));
        OK(tilt2048_batch_pack(wide, LEN, in_place));
        for (size_t i = 0; i < LEN; i++) CHECK(least[i] == images[8 * i + by] && in_place[i] == least[i]);
    }
    CHECK(seen == count && count < 4 * LEN);
    free(all), free(merged), free(moved), free(images), free(least);
}

static void picks(const uint64_t boards[LEN]) {
    uint16_t picks[LEN];
    uint8_t *cells = malloc(LEN), *wide_cells = malloc(LEN), *dirs = malloc(LEN), sets[LEN], wide[16 * LEN];
    uint64_t state = 1;
    for (size_t i = 0; i < LEN; i++) picks[i] = (uint16_t)next_random(&state), sets[i] = i % 16;
    OK(tilt2048_batch_unpack(boards, LEN, wide));
    OK(tilt2048_batch_pick_empty(boards, LEN, picks, cells));
    OK(tilt2048_wide_batch_pick_empty(wide, LEN, picks, wide_cells));
    OK(tilt2048_batch_pick_direction(sets, LEN, picks, dirs));

    /* None of these may write. */
    sets[298] = 16, wide[16 * 7] = 32;
    FAILS(tilt2048_batch_pick_direction(sets, LEN, picks, cells), TILT2048_BAD_DIRECTION, 298);
    FAILS(tilt2048_wide_batch_pick_empty(wide, LEN, picks, dirs), TILT2048_BAD_EXPONENT, 7);
    FAILS(tilt2048_batch_pick_direction(sets, 9, NULL, cells), TILT2048_NULL_POINTER, SIZE_MAX);
    FAILS(tilt2048_batch_pick_direction(dirs, 9, picks, dirs), TILT2048_OVERLAP, SIZE_MAX);
    FAILS(tilt2048_batch_pick_empty(boards, 9, NULL, dirs), TILT2048_NULL_POINTER, SIZE_MAX);
    FAILS(tilt2048_batch_pick_empty(boards, 9, picks, (uint8_t *)picks + 17), TILT2048_OVERLAP, SIZE_MAX);
    OK(tilt2048_batch_pick_empty(NULL, 0, NULL, NULL));

    for (size_t i = 0; i < LEN; i++) {
        CHECK(cells[i] == tilt2048_inline_pick_empty(boards[i], picks[i]) && wide_cells[i] == cells[i]);
        CHECK(dirs[i] == tilt2048_inline_pick_direction(i % 16, picks[i]));
    }
    free(cells), free(wide_cells), free(dirs);
}

static void bad_arguments_write_nothing(uint64_t boards[LEN]) {
    uint64_t out[16] = {0};
    uint8_t bytes[16] = {0};
    uint16_t merges = 0;
    size_t count = 7;
    FAILS(tilt2048_transformed(1, 8, out), TILT2048_BAD_SYMMETRY, SIZE_MAX);
    FAILS(tilt2048_canonical_under(1, 255, out), TILT2048_BAD_SYMMETRY, SIZE_MAX);
    FAILS(tilt2048_batch_canonical_under(boards, 2, 8, out), TILT2048_BAD_SYMMETRY, SIZE_MAX);
    FAILS(tilt2048_batch_transformed(boards, 2, 8, out), TILT2048_BAD_SYMMETRY, SIZE_MAX);
    FAILS(tilt2048_symmetry_inverse(8, bytes), TILT2048_BAD_SYMMETRY, SIZE_MAX);
    FAILS(tilt2048_direction_transformed(4, 0, bytes), TILT2048_BAD_DIRECTION, SIZE_MAX);
    FAILS(tilt2048_trace(1, 4, bytes, &merges), TILT2048_BAD_DIRECTION, SIZE_MAX);
    FAILS(tilt2048_trace(1, 0, bytes, NULL), TILT2048_NULL_POINTER, SIZE_MAX);
    FAILS(tilt2048_canonical_with_symmetry(1, out, NULL), TILT2048_NULL_POINTER, SIZE_MAX);
    FAILS(tilt2048_tilt_all_with_merged(1, out, out + 3), TILT2048_OVERLAP, SIZE_MAX);
    FAILS(tilt2048_batch_tilt_all_with_merged(boards, 2, out, out + 7), TILT2048_OVERLAP, SIZE_MAX);
    FAILS(tilt2048_batch_successors(boards, 2, out, NULL), TILT2048_NULL_POINTER, SIZE_MAX);
    FAILS(tilt2048_batch_successors(out + 7, 2, out, &count), TILT2048_OVERLAP, SIZE_MAX);
    FAILS(tilt2048_batch_successors(boards, SIZE_MAX / 2, out, &count), TILT2048_BAD_LENGTH, SIZE_MAX);
    FAILS(tilt2048_batch_images(out + 15, 2, out), TILT2048_OVERLAP, SIZE_MAX);
    for (int i = 0; i < 16; i++) CHECK(out[i] == 0 && bytes[i] == 0);
    CHECK(merges == 0 && count == 7);

    OK(tilt2048_batch_successors(NULL, 0, NULL, &count));
    CHECK(count == 0);
}

int main(void) {
    uint64_t boards[LEN], out[4 * LEN], merged[4 * LEN], state = 2048;
    size_t count;
    for (size_t i = 0; i < LEN; i++) {
        boards[i] = next_random(&state) & 0x3333333333333333u >> 4 * (i % 16);
    }
    one_board();
    batches(boards, 0);
    picks(boards);
    bad_arguments_write_nothing(boards);

    boards[277] = 0x11FF;
    batches(boards, 1);
    FAILS(tilt2048_batch_successors(boards, LEN, out, &count), TILT2048_OVERFLOW, 277);
    FAILS(tilt2048_batch_tilt_all_with_merged(boards, LEN, out, merged), TILT2048_OVERFLOW, 277);
    return 0;
}
