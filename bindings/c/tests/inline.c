/* Tests tilt2048_inline.h against the library. It compiles as C99 and as C++17. */
#include <string.h>
#include <tilt2048_inline.h>

#include "check.h"

static uint32_t copy[65536];

static void check_queries(uint64_t board) {
    uint64_t expected[8], images[8];
    OK(tilt2048_images(board, expected));
    tilt2048_inline_images(board, images);
    CHECK(memcmp(images, expected, sizeof images) == 0);
    CHECK(tilt2048_inline_transposed(board) == expected[TILT2048_TRANSPOSE]);
    CHECK(tilt2048_inline_canonical(board) == tilt2048_canonical(board));
    CHECK(tilt2048_inline_empty_mask(board) == tilt2048_empty_mask(board));
    CHECK(tilt2048_inline_legal_moves_capped(board) == tilt2048_legal_moves_capped(board));
}

/* For every mask, the first and the last pick that names each of its members. */
static void check_picks(void) {
    for (uint32_t mask = 0; mask < 65536; mask++) {
        uint64_t board = 0;
        uint32_t members[16], count = 0;
        for (uint32_t cell = 0; cell < 16; cell++) {
            if (mask >> cell & 1) members[count++] = cell;
            else board |= (UINT64_C(1) + (mask + cell) % 15) << 4 * cell;
        }
        check_queries(board);
        for (uint32_t at = 0; at < 2 * count; at++) {
            const uint16_t pick = ((((at + 1) / 2 << 16) + count - 1) / count - at % 2) & 0xFFFF;
            CHECK(tilt2048_inline_pick_empty(board, pick) == members[at / 2]);
            CHECK(mask > 15 || tilt2048_inline_pick_direction(mask, pick) == members[at / 2]);
        }
    }
    CHECK(tilt2048_inline_pick_empty(UINT64_MAX, 0) == 16 && tilt2048_inline_pick_empty(UINT64_MAX, 65535) == 16);
    CHECK(tilt2048_inline_pick_direction(0, 65535) == TILT2048_UP);
}

static void check_board(uint64_t board) {
    uint64_t expected[4], inlined[4], portable[4];
    OK(tilt2048_tilt_all_capped(board, expected));
    check_queries(board);
    tilt2048_inline_tilt_all_capped(board, inlined);
    tilt2048_table_tilt_all_capped(copy, board, portable);
    for (unsigned dir = 0; dir < 4; dir++) {
        CHECK(inlined[dir] == expected[dir] && portable[dir] == expected[dir]);
        CHECK(tilt2048_inline_tilt_capped(board, dir) == expected[dir]);
        CHECK(tilt2048_table_tilt_capped(copy, board, dir) == expected[dir]);
    }
    /* An optimiser makes other code for a constant direction. */
    CHECK(tilt2048_inline_tilt_capped(board, TILT2048_UP) == expected[0]);
    CHECK(tilt2048_inline_tilt_capped(board, TILT2048_DOWN) == expected[1]);
    CHECK(tilt2048_inline_tilt_capped(board, TILT2048_LEFT) == expected[2]);
    CHECK(tilt2048_inline_tilt_capped(board, TILT2048_RIGHT) == expected[3]);
}

int main(void) {
    uint64_t state = 2048;
    /* The compiler takes this for granted, so only a volatile can tell. */
    const volatile uintptr_t address = (uintptr_t)tilt2048_row_table;
    CHECK(address % 16 == 0);
    memcpy(copy, tilt2048_row_table, sizeof copy);
    CHECK(copy[0x2110] == 0x22000022 && copy[0x0FF0] == 0xFF0000FF);
    for (uint64_t row = 0; row < 65536; row++) {
        uint64_t column;
        OK(tilt2048_transformed(row, TILT2048_TRANSPOSE, &column));
        for (int line = 0; line < 4; line++) {
            check_board(row << 16 * line);
            check_board(column << 4 * line);
        }
    }
    check_picks();
    for (int i = 0; i < 100000; i++) {
        check_board(next_random(&state));
        check_board(next_random(&state) & 0x3333333333333333u);
        check_board(next_random(&state) | 0xCCCCCCCCCCCCCCCCu);
    }
    puts("the inline header agrees with the library");
    return 0;
}
