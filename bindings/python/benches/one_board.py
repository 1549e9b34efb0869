"""Races the calls on one board against plain Python, which checks no cell.

python bindings/python/benches/one_board.py
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from harness import Run, positions, race, use_one_core

import tilt2048
from tilt2048 import Slide, batch, packed

BOARDS = 1000
NAMES = ["up", "down", "left", "right"]
LINES = {
    "up": [[(row, col) for row in range(4)] for col in range(4)],
    "down": [[(3 - row, col) for row in range(4)] for col in range(4)],
    "left": [[(row, col) for col in range(4)] for row in range(4)],
    "right": [[(row, 3 - col) for col in range(4)] for row in range(4)],
}
ROW_SHIFTS = [range(first, first + 16, 4) for first in range(0, 64, 16)]
TILES = [0] + [1 << exponent for exponent in range(1, 16)]
EXPONENTS = {tile: exponent for exponent, tile in enumerate(TILES)}
LEFT_ROWS = (packed.row_table() & 0xFFFF).tolist()

Matrix = Sequence[Sequence[int]]
Call = Callable[..., Any]


def plain_tilt(board: Matrix, direction: str) -> list[list[int]]:
    """The mover that most Python programs start with."""
    vertical, reverse = direction in ("up", "down"), direction in ("down", "right")
    lines = []
    for line in zip(*board) if vertical else board:  # noqa: B905
        tiles: list[int] = []
        last = 0
        for tile in reversed(line) if reverse else line:
            if tile and tile == last:
                tiles[-1], last = 2 * tile, 0
            elif tile:
                tiles.append(tile)
                last = tile
        tiles += [0] * (4 - len(tiles))
        lines.append(tiles[::-1] if reverse else tiles)
    return [list(row) for row in zip(*lines)] if vertical else lines  # noqa: B905


def plain_tilt_all(board: Matrix) -> list[Matrix]:
    return [plain_tilt(board, name) for name in NAMES]


def plain_trace(board: Matrix, direction: str) -> list[Slide]:
    slides: list[Slide] = []
    for line in LINES[direction]:
        filled = last = 0
        for place in line:
            tile = board[place[0]][place[1]]
            if tile and tile == last:
                slides[-1] = slides[-1]._replace(merges=True)
                slides.append(Slide(place, line[filled - 1], True))
                last = 0
            elif tile:
                slides.append(Slide(place, line[filled], False))
                filled, last = filled + 1, tile
    return sorted(slides)


def can_move(lines: Any) -> tuple[bool, bool]:
    """Toward the lines' start, and toward their end."""
    to_start = to_end = False
    for a, b, c, d in lines:
        if a == b != 0 or b == c != 0 or c == d != 0:
            return True, True
        to_start = to_start or a == 0 != b or b == 0 != c or c == 0 != d
        to_end = to_end or b == 0 != a or c == 0 != b or d == 0 != c
    return to_start, to_end


def plain_legal_moves(board: Matrix) -> tuple[int, ...]:
    flags = can_move(zip(*board)) + can_move(board)  # noqa: B905
    return tuple([direction for direction in (0, 1, 2, 3) if flags[direction]])


def plain_pack(board: Matrix) -> int:
    bits = 0
    for a, b, c, d in reversed(board):
        row = EXPONENTS[a] | EXPONENTS[b] << 4 | EXPONENTS[c] << 8 | EXPONENTS[d] << 12
        bits = bits << 16 | row
    return bits


def plain_unpack(bits: int) -> Matrix:
    return [[TILES[bits >> shift & 15] for shift in shifts] for shifts in ROW_SHIFTS]


def look_up_left(bits: int, _: int) -> Any:
    rows = LEFT_ROWS
    top = rows[bits & 0xFFFF] | rows[bits >> 16 & 0xFFFF] << 16
    return top | rows[bits >> 32 & 0xFFFF] << 32 | rows[bits >> 48] << 48


def each(call: Call, *arguments: Sequence[Any]) -> Run:
    def run() -> None:
        for _ in map(call, *arguments):
            pass

    return run


def race_calls(title: str, calls: Mapping[str, Call], *arguments: Sequence[Any]) -> None:
    plain, ours = (list(map(call, *arguments)) for call in calls.values())
    if plain != ours:
        raise SystemExit(f"{title}: the answers differ")
    race(title, {name: each(call, *arguments) for name, call in calls.items()}, BOARDS)


def main() -> None:
    use_one_core()
    rng = np.random.default_rng(2048)
    bits = batch.pack(positions(rng)[:BOARDS]).tolist()
    lists, names = list(map(plain_unpack, bits)), rng.choice(NAMES, BOARDS).tolist()

    races: list[tuple[str, Call, Call, list[Any]]] = [
        ("tilt2048.tilt", plain_tilt, tilt2048.tilt, [lists, names]),
        ("tilt2048.tilt_all", plain_tilt_all, tilt2048.tilt_all, [lists]),
        ("tilt2048.legal_moves", plain_legal_moves, tilt2048.legal_moves, [lists]),
        ("tilt2048.trace", plain_trace, tilt2048.trace, [lists, names]),
        ("packed.pack", plain_pack, packed.pack, [lists]),
        ("packed.unpack", plain_unpack, packed.unpack, [bits]),
        ("packed.tilt", look_up_left, packed.tilt, [bits, [2] * BOARDS]),
    ]
    for name, plain, ours, arguments in races:
        race_calls(f"`{name}`", {"plain Python": plain, "tilt2048": ours}, *arguments)

    # Plain code for merged tiles is a tilt that stores other values.
    others = {
        "a plain tilt": each(plain_tilt, lists, names),
        "`tilt2048.tilt` on an array": each(tilt2048.tilt, list(np.array(lists)), names),
        "`tilt2048.merged_tiles`": each(tilt2048.merged_tiles, lists, names),
    }
    race("other calls", others, BOARDS)


if __name__ == "__main__":
    main()
