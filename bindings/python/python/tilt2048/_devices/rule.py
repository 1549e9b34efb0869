"""The rule in integer operators alone, so that both JAX and Triton can run it.

A board is four `int32` rows with an exponent in each byte, the left cell lowest. One step therefore
moves all four columns. A byte above 31 makes a board bad. JAX marks its result with -1.

Triton compiles the source of these functions. So they call only each other, use no global constant,
and have their annotations in quotes.
"""

from typing import Any, TypeAlias

Words: TypeAlias = Any
Rows: TypeAlias = tuple[Words, Words, Words, Words]


def nonzero_bytes(row: "Words") -> "Words":
    """Give 0x7F for each byte that is not 0. Bytes are below 64."""
    flags = (row + 0x3F3F3F3F) & 0x40404040
    return flags | (flags - (flags >> 6))


def nonzero(word: "Words") -> "Words":
    """Give -1 if the word is not 0, and otherwise 0."""
    return (word | -word) >> 31


def exponent(tile: "Words", raised_by: "Words") -> "Words":
    """Give the byte for one tile value, or 0xFF if it is no tile."""
    bits = (nonzero(tile & ~0xFFFF) & 16) | (nonzero(tile & ~0x00FF00FF) & 8)
    bits |= (nonzero(tile & ~0x0F0F0F0F) & 4) | (nonzero(tile & ~0x33333333) & 2)
    bits |= nonzero(tile & ~0x55555555) & 1
    # Only 0 and the powers of two from 2 up share no bit with themselves less 2.
    return (nonzero(tile) & (bits + raised_by)) | (nonzero(tile & (tile - 2)) & 0xFF)


def is_bad(a: "Words", b: "Words", c: "Words", d: "Words") -> "Words":
    """Give -1 if any byte is above 31, and otherwise 0."""
    return nonzero((a | b | c | d) & ~0x1F1F1F1F)


def transposed_if(mask: "Words", a: "Words", b: "Words", c: "Words", d: "Words") -> "Rows":
    top = ((a >> 8) ^ b) & (mask & 0x00FF00FF)
    bottom = ((c >> 8) ^ d) & (mask & 0x00FF00FF)
    a, b, c, d = a ^ (top << 8), b ^ top, c ^ (bottom << 8), d ^ bottom
    even = ((a >> 16) ^ c) & (mask & 0xFFFF)
    odd = ((b >> 16) ^ d) & (mask & 0xFFFF)
    return a ^ (even << 16), b ^ (odd << 16), c ^ even, d ^ odd


def reversed_if(mask: "Words", a: "Words", b: "Words", c: "Words", d: "Words") -> "Rows":
    return pick(mask, d, a), pick(mask, c, b), pick(mask, b, c), pick(mask, a, d)


def pick(mask: "Words", where_set: "Words", where_clear: "Words") -> "Words":
    return (where_set & mask) | (where_clear & ~mask)


def tilted_up(a: "Words", b: "Words", c: "Words", d: "Words") -> "Rows":
    """Tilt toward `a`. Each tile that merging made also has bit 6 set."""
    # From the far end: wherever a cell is empty, everything behind it moves up by one.
    full = nonzero_bytes(c)
    c, d = pick(full, c, d), d & full
    full = nonzero_bytes(b)
    b, c, d = pick(full, b, c), pick(full, c, d), d & full
    full = nonzero_bytes(a)
    a, b, c, d = pick(full, a, b), pick(full, b, c), pick(full, c, d), d & full

    has_c = nonzero_bytes(c)
    merge_ab = nonzero_bytes(a) & ~nonzero_bytes(a ^ b)
    merge_bc = has_c & ~nonzero_bytes(b ^ c) & ~merge_ab
    merge_cd = has_c & ~nonzero_bytes(c ^ d) & ~merge_bc
    a += merge_ab & 0x41414141
    b += merge_bc & 0x41414141
    c += merge_cd & 0x41414141
    d &= ~merge_cd
    closes = merge_ab | merge_bc
    return a, pick(merge_ab, c, b), pick(closes, d, c), d & ~closes


def moved(a: "Words", b: "Words", c: "Words", d: "Words", direction: "Words") -> "Rows":
    """Tilt in a direction from 0 to 3, with bit 6 as in `tilted_up`, and overflows as 32."""
    horizontal, backward = -((direction >> 1) & 1), -(direction & 1)
    a, b, c, d = transposed_if(horizontal, a, b, c, d)
    a, b, c, d = reversed_if(backward, a, b, c, d)
    a, b, c, d = tilted_up(a, b, c, d)
    a, b, c, d = reversed_if(backward, a, b, c, d)
    return transposed_if(horizontal, a, b, c, d)


def overflows(a: "Words", b: "Words", c: "Words", d: "Words") -> "Words":
    """Give -1 if a result of `moved` has a tile that does not fit, and otherwise 0."""
    return nonzero((a | b | c | d) & 0x20202020)


def marked(a: "Words", b: "Words", c: "Words", d: "Words", direction: "Words") -> "Rows":
    """Like `moved`, with -1 for a bad board, a bad direction or an overflow."""
    bad = is_bad(a, b, c, d) | nonzero(direction & ~3)
    a, b, c, d = moved(a, b, c, d, direction)
    bad |= overflows(a, b, c, d)
    return a | bad, b | bad, c | bad, d | bad


def split(a: "Words", b: "Words", c: "Words", d: "Words") -> "tuple[Rows, Rows]":
    """Give the board after a tilt, and only the tiles that it made."""
    return (cells(a), cells(b), cells(c), cells(d)), (made(a), made(b), made(c), made(d))


def cells(row: "Words") -> "Words":
    return (row & 0x1F1F1F1F) | (row >> 31)


def made(row: "Words") -> "Words":
    return (row & (((row >> 6) & 0x01010101) * 0x1F)) | (row >> 31)


def is_legal(a: "Words", b: "Words", c: "Words", d: "Words", direction: "Words") -> "Words":
    """A move that overflows is legal, and a bad board has no legal move."""
    e, f, g, h = moved(a, b, c, d, direction)
    return (((a ^ e) | (b ^ f) | (c ^ g) | (d ^ h)) & ~is_bad(a, b, c, d)) != 0
