/* Tilts one matrix left and prints it. */
#include <stdio.h>
#include <tilt2048.h>

int main(void) {
    uint32_t board[16] = {2, 0, 2, 4, 2, 2, 2, 0, 4, 4, 4, 4, 0, 0, 0, 0};
    int32_t status = tilt2048_tilt_matrix(board, TILT2048_LEFT, board);
    if (status != TILT2048_OK) {
        fprintf(stderr, "cell %zu: %s\n", tilt2048_error_index(), tilt2048_status_message(status));
        return 1;
    }
    for (int cell = 0; cell < 16; cell++) {
        printf("%lu%c", (unsigned long)board[cell], cell % 4 == 3 ? '\n' : ' ');
    }
    return 0;
}
