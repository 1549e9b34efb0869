"""Writes printed.jsonl: seeded boards as pandas, tabulate, Rich and NumPy really print them.

pip install numpy pandas rich tabulate
python cli/tests/command/print_tables.py > cli/tests/command/printed.jsonl
"""

import io
import json
import sys

import numpy as np
import pandas as pd
from rich import box
from rich.console import Console
from rich.table import Table
from tabulate import tabulate

NAMES = list("abcd")


def rich(rows, header=False, **options):
    table = Table(*NAMES, show_header=header, **options)
    for row in rows:
        table.add_row(*(f"[red]{cell}" if cell else str(cell) for cell in row))
    console = Console(file=io.StringIO(), force_terminal=header)
    console.print(table)
    return console.file.getvalue()


def saved(array, **options):
    text = io.StringIO()
    np.savetxt(text, array, **options)
    return text.getvalue()


def blanks(array):
    return [[cell or "" for cell in row] for row in array.tolist()]


def frame(array):
    return pd.DataFrame(array).replace(0, None).astype("Int64")


ONE_BOARD = {
    "numpy": str,
    "numpy repr": lambda b: repr(b.astype("u4")),
    "numpy floats": lambda b: repr(b * 1.0),
    "numpy flat": lambda b: repr(b.ravel()),
    "numpy flat floats": lambda b: str(b.ravel() * 1.0),
    "savetxt": lambda b: saved(b, header="a board"),
    "pandas": lambda b: str(pd.DataFrame(b)),
    "pandas named": lambda b: str(pd.DataFrame(b, columns=NAMES, index=list("wxyz"))),
    "pandas no index": lambda b: pd.DataFrame(b).to_string(index=False),
    "csv": lambda b: pd.DataFrame(b).to_csv(),
    "csv no index": lambda b: pd.DataFrame(b).to_csv(index=False),
    "csv blanks": lambda b: frame(b).to_csv(),
    "csv bare blanks": lambda b: frame(b).to_csv(index=False, header=False),
    "tsv blanks": lambda b: frame(b).to_csv(sep="\t"),
    "tsv bare blanks": lambda b: frame(b).to_csv(sep="\t", index=False, header=False),
    "markdown": lambda b: pd.DataFrame(b).to_markdown(),
    "tabulate dashes": lambda b: tabulate(np.where(b, b, None), missingval="-"),
    "tabulate header": lambda b: tabulate(b, NAMES, showindex=True),
    "tabulate first row": lambda b: tabulate(b.tolist(), "firstrow", "github"),
    "rich": lambda b: rich(b.tolist(), header=True),
    "rich blanks": lambda b: rich(blanks(b)),
    "rich lines": lambda b: rich(blanks(b), show_lines=True, box=box.DOUBLE),
    "rich tall": lambda b: rich(blanks(b), show_lines=True, padding=1, box=box.ASCII),
    "rich padded": lambda b: rich(b.tolist(), padding=1),
    "rich leading": lambda b: rich(b.tolist(), leading=1),
    "rich simple": lambda b: rich(b.tolist(), header=True, box=box.SIMPLE),
}
for form in ("simple", "plain", "rst", "presto", "orgtbl", "tsv"):
    ONE_BOARD[f"tabulate {form}"] = lambda b, form=form: tabulate(b, tablefmt=form)
for form in ("grid", "fancy_grid", "psql", "pipe", "github", "rounded_outline"):
    ONE_BOARD[f"tabulate {form}"] = lambda b, form=form: tabulate(blanks(b), tablefmt=form)

ALL_BOARDS = {
    "numpy stack": repr,
    "numpy lines": lambda b: str(b.reshape(-1, 16)),
    "dataset": lambda b: pd.DataFrame(b.reshape(-1, 16)).to_csv(),
    "dataset blanks": lambda b: frame(b.reshape(-1, 16)).add_prefix("c").to_csv(sep=";"),
    "dataset index": lambda b: pd.DataFrame(b.reshape(-1, 16)).reset_index().to_csv(index=False),
}
for name, one in ONE_BOARD.items():
    ALL_BOARDS[name] = lambda b, one=one: "\n\n".join(one(each).rstrip("\n") for each in b) + "\n"

random = np.random.default_rng(2048)
for _ in range(int(sys.argv[1]) if sys.argv[1:] else 2):
    for name, printed in ALL_BOARDS.items():
        shape = (random.integers(1, 4), 4, 4)
        is_tile = random.random(shape) < random.choice([0.2, 0.6, 1])
        is_tile &= random.random((*shape[:2], 1)) < 0.8
        boards = is_tile * 2 ** random.integers(1, random.choice([4, 12]), shape)
        print(json.dumps({"style": name, "text": printed(boards), "boards": boards.tolist()}))
