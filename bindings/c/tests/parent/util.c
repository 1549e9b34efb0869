#include <tilt2048.h>

int is_over(uint64_t board) { return tilt2048_legal_moves(board) == 0; }
