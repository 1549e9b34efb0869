/* Gives the inline function that the argument names a number out of range. It must abort. */
#undef NDEBUG
#include <signal.h>
#include <string.h>
#include <tilt2048_inline.h>

#include "check.h"

static void pass(int signal_number) {
    (void)signal_number;
    _Exit(0);
}

int main(int argc, char **argv) {
    const unsigned no_move = (unsigned)-1;
    CHECK(argc == 2 && signal(SIGABRT, pass) != SIG_ERR);
    if (strcmp(argv[1], "tilt") == 0) tilt2048_inline_tilt_capped(0x11, no_move);
    if (strcmp(argv[1], "table_tilt") == 0) tilt2048_table_tilt_capped(tilt2048_row_table, 0x11, 4);
    if (strcmp(argv[1], "pick_direction") == 0) tilt2048_inline_pick_direction(16, 0);
    return 1;
}
