/* tilt2048: tilts of one packed board that inline into your own loop, on the host or a GPU.
 *
 * They follow the capped rule: a 32768 tile slides but never merges. Only the low two bits of `dir`
 * are read: 0 is up, 1 down, 2 left and 3 right. They need no init call and no compiler flag, only
 * the library's row table at link time. Names that end in an underscore are private. */

#ifndef TILT2048_INLINE_H
#define TILT2048_INLINE_H

#include "tilt2048.h"

#ifdef __cplusplus
extern "C" {
#endif
/* For each packed row: the row tilted left in the low half, and right in the high half, capped.
 * On Windows, define TILT2048_DLL to link the DLL and not the static library. */
#if defined(_WIN32) && defined(TILT2048_DLL)
__declspec(dllimport)
#endif
extern const uint32_t tilt2048_row_table[65536];
#ifdef __cplusplus
}
#endif

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(__CUDACC__)
#define TILT2048_SSE2_
#include <emmintrin.h>
/* pext is very slow on AMD before Zen 3, so BMI2 alone is not enough to use it. */
#if defined(__BMI2__) && defined(__x86_64__) && (defined(__VAES__) || defined(__AVX512F__) || defined(__skylake__))
#define TILT2048_PEXT_
#include <immintrin.h>
#endif
#endif

#ifdef __CUDACC__
#define TILT2048_ANYWHERE_ __host__ __device__
#else
#define TILT2048_ANYWHERE_
#endif

#ifdef __cplusplus
#define TILT2048_CAST_(type, value) static_cast<type>(value)
#else
#define TILT2048_CAST_(type, value) ((type)(value))
#endif

/* Transposes the board if `mask` is all ones, and leaves it if `mask` is 0: there is no branch. */
TILT2048_ANYWHERE_ static inline uint64_t tilt2048_transpose_if_(uint64_t mask, uint64_t board) {
    uint64_t swap = (board ^ board >> 12) & (mask & UINT64_C(0x0000F0F00000F0F0));
    board ^= swap ^ swap << 12;
    swap = (board ^ board >> 24) & (mask & UINT64_C(0x00000000FF00FF00));
    return board ^ swap ^ swap << 24;
}

/* The board tilted left, and tilted right. */
TILT2048_ANYWHERE_ static inline void tilt2048_both_sides_(const uint32_t *rows, uint64_t board,
                                                           uint64_t *left, uint64_t *right) {
    const uint64_t low_halves = UINT64_C(0x0000FFFF0000FFFF);
    const uint64_t row_2 = rows[board >> 32 & 0xFFFF], row_3 = rows[board >> 48];
    const uint64_t even = rows[board & 0xFFFF] | row_2 << 32;
    const uint64_t odd = rows[board >> 16 & 0xFFFF] | row_3 << 32;
    const uint64_t swap = (even >> 16 ^ odd) & low_halves;
    *left = even ^ swap << 16;
    *right = odd ^ swap;
}

/* One tilt, for the host and for CUDA device code. `rows` is tilt2048_row_table, or a copy of it. */
TILT2048_ANYWHERE_ static inline uint64_t tilt2048_table_tilt_capped(const uint32_t *rows,
                                                                     uint64_t board, unsigned dir) {
    const uint64_t vertical = TILT2048_CAST_(uint64_t, dir >> 1 & 1) - 1;
    const uint64_t reversed = 0 - TILT2048_CAST_(uint64_t, dir & 1);
    uint64_t near_side, far_side;
    tilt2048_both_sides_(rows, tilt2048_transpose_if_(vertical, board), &near_side, &far_side);
    return tilt2048_transpose_if_(vertical, (near_side & ~reversed) | (far_side & reversed));
}

/* All four tilts, likewise: up, down, left, right. */
TILT2048_ANYWHERE_ static inline void tilt2048_table_tilt_all_capped(const uint32_t *rows,
                                                                     uint64_t board, uint64_t out[4]) {
    uint64_t up, down;
    tilt2048_both_sides_(rows, tilt2048_transpose_if_(UINT64_MAX, board), &up, &down);
    out[0] = tilt2048_transpose_if_(UINT64_MAX, up);
    out[1] = tilt2048_transpose_if_(UINT64_MAX, down);
    tilt2048_both_sides_(rows, board, &out[2], &out[3]);
}

#ifdef TILT2048_SSE2_

static inline __m128i tilt2048_entry_(uint64_t row) {
    return _mm_cvtsi32_si128(TILT2048_CAST_(int, tilt2048_row_table[row]));
}

static inline __m128i tilt2048_column_entry_(uint64_t board, int shift) {
    const uint64_t first_column = UINT64_C(0x000F000F000F000F);
#ifdef TILT2048_PEXT_
    return tilt2048_entry_(_pext_u64(board, first_column << shift));
#else
    /* Moves bit 16r to bit 48 + 4r. No two partial products overlap, so nothing carries. */
    uint64_t gather = UINT64_C(0x0001001001001000);
#if defined(__GNUC__) && defined(__x86_64__)
    __asm__("" : "+r"(gather)); /* GCC would turn a known factor into slower shifts. */
#endif
    return tilt2048_entry_((board >> shift & first_column) * gather >> 48);
#endif
}

static inline __m128i tilt2048_left_and_right_(uint64_t board) {
    const uint32_t top = TILT2048_CAST_(uint32_t, board), bottom = TILT2048_CAST_(uint32_t, board >> 32);
    return _mm_unpacklo_epi32(
        _mm_unpacklo_epi16(tilt2048_entry_(top & 0xFFFF), tilt2048_entry_(top >> 16)),
        _mm_unpacklo_epi16(tilt2048_entry_(bottom & 0xFFFF), tilt2048_entry_(board >> 48)));
}

/* A byte holds two cells of one column. Trading nibbles between even and odd columns turns those
 * into two cells of one row. */
static inline __m128i tilt2048_up_and_down_(uint64_t board) {
    const __m128i even = _mm_unpacklo_epi8(tilt2048_column_entry_(board, 0), tilt2048_column_entry_(board, 8));
    const __m128i odd = _mm_unpacklo_epi8(tilt2048_column_entry_(board, 4), tilt2048_column_entry_(board, 12));
    const __m128i trade = _mm_and_si128(_mm_xor_si128(_mm_srli_epi16(even, 4), odd), _mm_set1_epi8(0x0F));
    return _mm_unpacklo_epi16(_mm_xor_si128(even, _mm_slli_epi16(trade, 4)), _mm_xor_si128(odd, trade));
}

#endif

/* All four tilts: up, down, left, right. It is the fastest way to expand a search node. */
static inline void tilt2048_inline_tilt_all_capped(uint64_t board, uint64_t out[4]) {
#ifdef TILT2048_SSE2_
    const __m128i vertical = tilt2048_up_and_down_(board), horizontal = tilt2048_left_and_right_(board);
    void *const first = out, *const second = out + 2;
    _mm_storeu_si128(TILT2048_CAST_(__m128i *, first), vertical);
    _mm_storeu_si128(TILT2048_CAST_(__m128i *, second), horizontal);
#else
    tilt2048_table_tilt_all_capped(tilt2048_row_table, board, out);
#endif
}

/* One tilt. It never branches on `dir`, and is fastest where that is a constant. */
static inline uint64_t tilt2048_inline_tilt_capped(uint64_t board, unsigned dir) {
#ifdef TILT2048_SSE2_
    /* With a constant direction the compiler drops the other axis. With a varying one, the extra
     * look-ups cost far less than a mispredicted branch. */
    uint64_t all[4];
    tilt2048_inline_tilt_all_capped(board, all);
    return all[dir & 3];
#else
    return tilt2048_table_tilt_capped(tilt2048_row_table, board, dir);
#endif
}

#endif /* TILT2048_INLINE_H */
