"""A pytest plugin: leaves out each test whose code is the same in a folder that has just run."""

import ast
from pathlib import Path

import pytest

HAS_REPEATS = pytest.StashKey[bool]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--already-run", type=Path, help="the folder of tests that have just run")


def code_by_name(path: Path) -> dict[str, str]:
    nodes = ast.parse(path.read_text()).body if path.exists() else []
    return {node.name: ast.dump(node) for node in nodes if isinstance(node, ast.FunctionDef)}


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Function]) -> None:
    folder = config.getoption("--already-run")

    def has_run(item: pytest.Function) -> bool:
        ours, theirs = code_by_name(item.path), code_by_name(folder / item.path.name)
        return ours[item.originalname] == theirs.get(item.originalname)

    repeats = [item for item in items if has_run(item)]
    config.hook.pytest_deselected(items=repeats)
    items[:] = [item for item in items if item not in repeats]
    config.stash[HAS_REPEATS] = bool(repeats)


def pytest_sessionfinish(session: pytest.Session, exitstatus: int) -> None:
    """It is no failure if every test has just run. It still is if there were none at all."""
    if exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED and session.config.stash[HAS_REPEATS]:
        session.exitstatus = pytest.ExitCode.OK
