/* tilt2048: functions on one packed board that inline into your own loop, on the host or a GPU.
 *
 * They follow the capped rule: a 32768 tile slides but never merges. A `dir` is 0 for up, 1 down,
 * 2 left or 3 right, and any other fails an assert. They need no init call and no compiler flag. The
 * tilts need the library's row table at link time. Names that end in an underscore are private. */

#ifndef TILT2048_INLINE_H
#define TILT2048_INLINE_H

#include <assert.h>

#include "tilt2048.h"

/* Windows' ARM64EC is ARM, although its compilers define the macros of x86-64. */
#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC) && !defined(__arm64ec__) && !defined(__CUDACC__)
#define TILT2048_X86_64_
#endif

#if (defined(__SSE2__) && !defined(__CUDACC__)) || (defined(_M_X64) && defined(TILT2048_X86_64_))
#define TILT2048_SSE2_
#include <emmintrin.h>
/* pext is very slow on AMD before Zen 3, so BMI2 alone is not enough to use it: a CPU must be named.
 * Clang calls every recent Intel CPU a Core i7. clang-cl's /arch:AVX2 poses as a Haswell too, so there
 * it takes a later model, which has ADX. */
#if defined(__corei7__) && (!defined(_MSC_VER) || defined(__ADX__))
#define TILT2048_NAMED_INTEL_
#endif
#if defined(__BMI2__) && defined(__x86_64__) && (defined(__VAES__) || defined(__AVX512F__) || \
    defined(__haswell__) || defined(__skylake__) || defined(TILT2048_NAMED_INTEL_))
#define TILT2048_PEXT_
#include <immintrin.h>
#endif
#endif

#if defined(__aarch64__) && defined(__AARCH64EL__) && defined(__ARM_NEON) && defined(__GNUC__) && !defined(__CUDACC__)
#define TILT2048_NEON_
#include <arm_neon.h>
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

#define TILT2048_ONES_ UINT64_C(0x1111111111111111)

/* Transposes the board if `mask` is all ones, and leaves it if `mask` is 0: there is no branch. */
TILT2048_ANYWHERE_ static inline uint64_t tilt2048_transpose_if_(uint64_t mask, uint64_t board) {
    uint64_t swap = (board ^ board >> 12) & (mask & UINT64_C(0x0000F0F00000F0F0));
    board ^= swap ^ swap << 12;
    swap = (board ^ board >> 24) & (mask & UINT64_C(0x00000000FF00FF00));
    return board ^ swap ^ swap << 24;
}

/* The functions from here to tilt2048_inline_pick_direction read no table, and so serve CUDA device
 * code as they are. */

TILT2048_ANYWHERE_ static inline uint64_t tilt2048_inline_transposed(uint64_t board) {
    return tilt2048_transpose_if_(UINT64_MAX, board);
}

TILT2048_ANYWHERE_ static inline uint64_t tilt2048_flip_up_down_(uint64_t board) {
    uint64_t even = board & UINT64_C(0x0000FFFF0000FFFF), odd = board ^ even;
#if defined(__clang__) && defined(TILT2048_X86_64_)
    /* Knowing the masks, Clang would turn each rotation into two shifts. */
    __asm__("" : "+r"(even), "+r"(odd));
#endif
    return (even >> 16 | even << 48) | (odd << 16 | odd >> 48);
}

/* The board as it is, flipped left to right, flipped top to bottom, and given a half turn. */
TILT2048_ANYWHERE_ static inline void tilt2048_flips_(uint64_t board, uint64_t out[4]) {
    const uint64_t nibbles = UINT64_C(0x0F0F0F0F0F0F0F0F);
    const uint64_t pairs = (board & nibbles) << 4 | (board >> 4 & nibbles);
#if defined(__GNUC__) && !defined(__CUDACC__)
    const uint64_t turned = __builtin_bswap64(pairs), mirrored = tilt2048_flip_up_down_(turned);
#else
    const uint64_t bytes = UINT64_C(0x00FF00FF00FF00FF);
    const uint64_t mirrored = (pairs & bytes) << 8 | (pairs >> 8 & bytes);
    const uint64_t turned = tilt2048_flip_up_down_(mirrored);
#endif
    out[0] = board, out[1] = mirrored, out[2] = tilt2048_flip_up_down_(board), out[3] = turned;
}

/* All 8 images, from TILT2048_IDENTITY to TILT2048_ANTI_TRANSPOSE. */
TILT2048_ANYWHERE_ static inline void tilt2048_inline_images(uint64_t board, uint64_t out[8]) {
    tilt2048_flips_(board, out);
    tilt2048_flips_(tilt2048_inline_transposed(board), out + 4);
}

TILT2048_ANYWHERE_ static inline uint64_t tilt2048_least_(uint64_t a, uint64_t b) {
#if defined(__clang__) && defined(TILT2048_X86_64_)
    /* In a loop, Clang would branch here, and take about a third longer. */
    __asm__("cmp {%0, %1|%1, %0}\n\tcmovb {%1, %0|%0, %1}" : "+r"(a) : "r"(b) : "cc");
    return a;
#else
    return a < b ? a : b;
#endif
}

TILT2048_ANYWHERE_ static inline uint64_t tilt2048_least_flip_(uint64_t board) {
    uint64_t flips[4];
    tilt2048_flips_(board, flips);
    return tilt2048_least_(tilt2048_least_(flips[0], flips[1]), tilt2048_least_(flips[2], flips[3]));
}

/* The least of the 8 images. */
TILT2048_ANYWHERE_ static inline uint64_t tilt2048_inline_canonical(uint64_t board) {
    return tilt2048_least_(tilt2048_least_flip_(board), tilt2048_least_flip_(tilt2048_inline_transposed(board)));
}

/* The top bit of each nibble says whether it is not 0. The other bits have no meaning. */
TILT2048_ANYWHERE_ static inline uint64_t tilt2048_nonzero_(uint64_t cells) {
    return ((cells & 7 * TILT2048_ONES_) + 7 * TILT2048_ONES_) | cells;
}

/* 1 in each nibble that is 0. */
TILT2048_ANYWHERE_ static inline uint64_t tilt2048_zeros_(uint64_t cells) {
    const uint64_t pairs = cells | cells >> 2;
    return ~(pairs | pairs >> 1) & TILT2048_ONES_;
}

/* Has bit 4 * row + col set for each empty cell. */
TILT2048_ANYWHERE_ static inline unsigned tilt2048_inline_empty_mask(uint64_t board) {
#ifdef TILT2048_PEXT_
    return TILT2048_CAST_(unsigned, _pext_u64(~tilt2048_nonzero_(board), 8 * TILT2048_ONES_));
#else
    /* The first product gathers each row's flags in its top nibble, and the second those nibbles. */
    const uint64_t rows = tilt2048_zeros_(board) * 0x1248 >> 12 & UINT64_C(0x000F000F000F000F);
    return TILT2048_CAST_(unsigned, rows * UINT64_C(0x0001001001001000) >> 48);
#endif
}

#ifdef TILT2048_SSE2_
static inline __m128i tilt2048_pair_(uint64_t low, uint64_t high) {
    return _mm_set_epi64x(TILT2048_CAST_(long long, high), TILT2048_CAST_(long long, low));
}

static inline __m128i tilt2048_nonzero_pair_(__m128i cells) {
    return _mm_or_si128(_mm_add_epi8(_mm_and_si128(cells, _mm_set1_epi8(0x77)), _mm_set1_epi8(0x77)), cells);
}
#endif

/* Has bit 1 << dir set for each direction in which the capped tilt changes the board. */
TILT2048_ANYWHERE_ static inline unsigned tilt2048_inline_legal_moves_capped(uint64_t board) {
    /* A pair of neighbours is open unless both are tiles and they cannot merge. */
    const uint64_t above_another = UINT64_C(0x0000888888888888), beside_another = UINT64_C(0x0888088808880888);
#ifdef TILT2048_SSE2_
    const __m128i cells = tilt2048_pair_(board, board);
    const __m128i others = _mm_unpacklo_epi64(_mm_srli_epi64(cells, 16), _mm_srli_epi64(cells, 4));
    const __m128i capped = _mm_and_si128(_mm_add_epi8(_mm_and_si128(cells, _mm_set1_epi8(0x77)), _mm_set1_epi8(0x11)), cells);
    const __m128i own = tilt2048_nonzero_pair_(cells), next = tilt2048_nonzero_pair_(others);
    const __m128i apart = _mm_or_si128(tilt2048_nonzero_pair_(_mm_xor_si128(cells, others)), capped);
    const __m128i gaps = _mm_andnot_si128(_mm_and_si128(_mm_and_si128(own, next), apart),
                                          tilt2048_pair_(above_another, beside_another));
    /* Packing saturates, so what was not 0 stays so. It leaves up, left, down, right. */
    const __m128i moves = _mm_shuffle_epi32(_mm_packs_epi32(_mm_and_si128(next, gaps), _mm_and_si128(own, gaps)), 0xD8);
    return TILT2048_CAST_(unsigned, _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(moves, _mm_setzero_si128()))) ^ 15);
#else
    const uint64_t capped = ((board & 7 * TILT2048_ONES_) + TILT2048_ONES_) & board;
    const uint64_t tiles = tilt2048_nonzero_(board), below = tiles >> 16, beside = tiles >> 4;
    const uint64_t in_column = above_another & ~(tiles & below & (tilt2048_nonzero_(board ^ board >> 16) | capped));
    const uint64_t in_row = beside_another & ~(tiles & beside & (tilt2048_nonzero_(board ^ board >> 4) | capped));
    return ((below & in_column) ? 1u : 0u) | ((tiles & in_column) ? 2u : 0u) | ((beside & in_row) ? 4u : 0u) |
           ((tiles & in_row) ? 8u : 0u);
#endif
}

/* Of the `count` empty cells, the index of number fraction * count >> 16; or 16 for a full board. */
TILT2048_ANYWHERE_ static inline unsigned tilt2048_inline_pick_empty(uint64_t board, uint16_t fraction_of_65536) {
    const uint64_t empty = tilt2048_zeros_(board);
#if defined(TILT2048_PEXT_) && defined(__BMI__)
    const int rank = fraction_of_65536 * __builtin_popcountll(empty) >> 16;
    return TILT2048_CAST_(unsigned, _tzcnt_u64(_pdep_u64(UINT64_C(1) << rank, empty)) >> 2);
#else
    /* Each nibble counts the empty cells before its own, so it is at most 15. */
    const uint64_t before = empty * (TILT2048_ONES_ << 4);
    const uint64_t rank = fraction_of_65536 * ((before >> 60) + (empty >> 60)) >> 16;
    const uint64_t found = tilt2048_zeros_(before ^ rank * TILT2048_ONES_) & empty;
#if defined(__GNUC__) && !defined(__CUDACC__)
    return TILT2048_CAST_(unsigned, __builtin_ctzll(found | UINT64_C(1) << 63) + 1) >> 2;
#else
    const uint64_t earlier = (found - 1) & TILT2048_ONES_;
    return TILT2048_CAST_(unsigned, ((earlier << 4) * TILT2048_ONES_ >> 60) + (earlier >> 60));
#endif
#endif
}

/* The picked member of a set of legal moves, or 0 if it has none. */
TILT2048_ANYWHERE_ static inline unsigned tilt2048_inline_pick_direction(unsigned set, uint16_t fraction_of_65536) {
    assert(set < 16);
    /* A nibble for each set: the number of its members, its first two, and the next two. */
    const uint64_t counts = UINT64_C(0x4332322132212110);
    const uint64_t early = UINT64_C(0x498E4DC349824100), late = UINT64_C(0xE330300020000000);
    const uint64_t rank = fraction_of_65536 * (counts >> 4 * (set & 15) & 7) >> 16;
    const uint64_t members = (early >> 4 * (set & 15) & 15) | (late >> 4 * (set & 15)) << 4;
    return TILT2048_CAST_(unsigned, members >> 2 * rank & 3);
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
    assert(dir < 4);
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

/* What the tilts need of a vector register: to load a row's entry; to alternate the bytes, halves or
 * words of two low halves; to swap each high nibble of one with the low nibble of another; to store. */
#if defined(TILT2048_SSE2_)
#define TILT2048_VECTORS_
typedef __m128i tilt2048_vector_;

static inline __m128i tilt2048_entry_(uint64_t row) {
    return _mm_cvtsi32_si128(TILT2048_CAST_(int, tilt2048_row_table[row]));
}
static inline __m128i tilt2048_zip_8_(__m128i a, __m128i b) { return _mm_unpacklo_epi8(a, b); }
static inline __m128i tilt2048_zip_16_(__m128i a, __m128i b) { return _mm_unpacklo_epi16(a, b); }
static inline __m128i tilt2048_zip_32_(__m128i a, __m128i b) { return _mm_unpacklo_epi32(a, b); }
static inline void tilt2048_trade_nibbles_(__m128i *a, __m128i *b) {
    const __m128i trade = _mm_and_si128(_mm_xor_si128(_mm_srli_epi16(*a, 4), *b), _mm_set1_epi8(0x0F));
    *a = _mm_xor_si128(*a, _mm_slli_epi16(trade, 4));
    *b = _mm_xor_si128(*b, trade);
}
static inline void tilt2048_store_(void *out, __m128i boards) {
    _mm_storeu_si128(TILT2048_CAST_(__m128i *, out), boards);
}

#elif defined(TILT2048_NEON_)
#define TILT2048_VECTORS_
typedef uint8x16_t tilt2048_vector_;

/* One instruction, where the intrinsics take three. */
static inline uint8x16_t tilt2048_entry_(uint64_t row) {
    uint8x16_t entry;
    __asm__("ldr %s0, [%1, %2, lsl #2]" : "=w"(entry) : "r"(tilt2048_row_table), "r"(row));
    return entry;
}
static inline uint8x16_t tilt2048_zip_8_(uint8x16_t a, uint8x16_t b) { return vzip1q_u8(a, b); }
static inline uint8x16_t tilt2048_zip_16_(uint8x16_t a, uint8x16_t b) {
    return vreinterpretq_u8_u16(vzip1q_u16(vreinterpretq_u16_u8(a), vreinterpretq_u16_u8(b)));
}
static inline uint8x16_t tilt2048_zip_32_(uint8x16_t a, uint8x16_t b) {
    return vreinterpretq_u8_u32(vzip1q_u32(vreinterpretq_u32_u8(a), vreinterpretq_u32_u8(b)));
}
static inline void tilt2048_trade_nibbles_(uint8x16_t *a, uint8x16_t *b) {
    const uint8x16_t low_nibbles = vsliq_n_u8(*a, *b, 4);
    *b = vsriq_n_u8(*b, *a, 4);
    *a = low_nibbles;
}
static inline void tilt2048_store_(uint64_t *out, uint8x16_t boards) {
    vst1q_u64(out, vreinterpretq_u64_u8(boards));
}
#endif

#ifdef TILT2048_VECTORS_

/* The entry for the column whose cells start at bit `shift`. */
static inline tilt2048_vector_ tilt2048_column_entry_(uint64_t board, int shift) {
    const uint64_t first_column = UINT64_C(0x000F000F000F000F);
#ifdef TILT2048_PEXT_
    return tilt2048_entry_(_pext_u64(board, first_column << shift));
#elif defined(TILT2048_NEON_)
    /* Some cores multiply slowly, and a shifted operand is free. The first step serves two columns:
     * it leaves each one's top two cells in one byte, and its bottom two in another. */
    const uint64_t cells = board >> (shift & 4) & (first_column | first_column << 8);
    const uint64_t pairs = (cells | cells >> 12) >> (shift & 8) & UINT64_C(0xFF000000FF);
    return tilt2048_entry_(TILT2048_CAST_(uint32_t, pairs | pairs >> 24));
#else
    /* Moves bit 16r to bit 48 + 4r. No two partial products overlap, so nothing carries. */
    uint64_t gather = UINT64_C(0x0001001001001000);
#if defined(__GNUC__) && defined(TILT2048_X86_64_)
    __asm__("" : "+r"(gather)); /* GCC would turn a known factor into slower shifts. */
#endif
    return tilt2048_entry_((board >> shift & first_column) * gather >> 48);
#endif
}

static inline tilt2048_vector_ tilt2048_left_and_right_(uint64_t board) {
    const uint32_t top = TILT2048_CAST_(uint32_t, board), bottom = TILT2048_CAST_(uint32_t, board >> 32);
    return tilt2048_zip_32_(
        tilt2048_zip_16_(tilt2048_entry_(top & 0xFFFF), tilt2048_entry_(top >> 16)),
        tilt2048_zip_16_(tilt2048_entry_(bottom & 0xFFFF), tilt2048_entry_(board >> 48)));
}

/* A byte holds two cells of one column. Trading nibbles between even and odd columns turns those
 * into two cells of one row. */
static inline tilt2048_vector_ tilt2048_up_and_down_(uint64_t board) {
    tilt2048_vector_ even = tilt2048_zip_8_(tilt2048_column_entry_(board, 0), tilt2048_column_entry_(board, 8));
    tilt2048_vector_ odd = tilt2048_zip_8_(tilt2048_column_entry_(board, 4), tilt2048_column_entry_(board, 12));
    tilt2048_trade_nibbles_(&even, &odd);
    return tilt2048_zip_16_(even, odd);
}

#endif

/* All four tilts: up, down, left, right. It is the fastest way to expand a search node. */
static inline void tilt2048_inline_tilt_all_capped(uint64_t board, uint64_t out[4]) {
#ifdef TILT2048_VECTORS_
    const tilt2048_vector_ vertical = tilt2048_up_and_down_(board), horizontal = tilt2048_left_and_right_(board);
    tilt2048_store_(out, vertical);
    tilt2048_store_(out + 2, horizontal);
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
    assert(dir < 4);
    tilt2048_inline_tilt_all_capped(board, all);
    return all[dir & 3];
#else
    return tilt2048_table_tilt_capped(tilt2048_row_table, board, dir);
#endif
}

#endif /* TILT2048_INLINE_H */
