"""Prints, for pytest's `-k`, the tests whose code is the same in two folders."""

import ast
import sys
from pathlib import Path


def tests(folder: str) -> set[tuple[str, str]]:
    return {
        (node.name, ast.dump(node))
        for path in Path(folder).glob("test_*.py")
        for node in ast.parse(path.read_text()).body
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")
    }


print(" or ".join(sorted(name for name, _ in tests(sys.argv[1]) & tests(sys.argv[2]))) or "none")
