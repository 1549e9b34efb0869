/* Tests tilt2048_inline.h against the library. It compiles as C99 and as C++17. */
#include <string.h>
#include <tilt2048_inline.h>

#include "check.h"

static uint32_t copy[65536];

static void check_board(uint64_t board) {
    uint64_t expected[4], inlined[4], portable[4];
    OK(tilt2048_tilt_all_capped(board, expected));
    tilt2048_inline_tilt_all_capped(board, inlined);
    tilt2048_table_tilt_all_capped(copy, board, portable);
    for (unsigned dir = 0; dir < 4; dir++) {
        CHECK(inlined[dir] == expected[dir] && portable[dir] == expected[dir]);
        CHECK(tilt2048_inline_tilt_capped(board, dir) == expected[dir]);
        CHECK(tilt2048_inline_tilt_capped(board, dir | ~3u) == expected[dir]);
        CHECK(tilt2048_table_tilt_capped(copy, board, dir) == expected[dir]);
        CHECK(tilt2048_table_tilt_capped(copy, board, dir | ~3u) == expected[dir]);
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
    for (int i = 0; i < 100000; i++) {
        check_board(next_random(&state));
        check_board(next_random(&state) & 0x3333333333333333u);
    }
    puts("the inline header agrees with the library");
    return 0;
}
