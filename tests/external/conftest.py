"""The repositories and the release that the checks start from."""

import os
from collections.abc import Iterator
from pathlib import Path

import pytest
from release import Release, serve
from support import Shell, copy_source, new_project


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "compiles: compiles changelint, which takes a minute or more")


@pytest.fixture(scope="session")
def source(tmp_path_factory: pytest.TempPathFactory) -> Shell:
    return copy_source(tmp_path_factory.mktemp("source"))


@pytest.fixture(scope="session")
def release(source: Shell, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Release]:
    with serve(source, Path(os.environ["CHANGELINT"]), tmp_path_factory.mktemp("release")) as served:
        yield served


@pytest.fixture
def project(tmp_path: Path, request: pytest.FixtureRequest) -> Shell:
    """A user's repository, with no changelint on the PATH, and no Rust unless the test compiles."""
    shell = new_project(tmp_path / "project")
    if not request.node.get_closest_marker("compiles"):
        shell.hide_rust()
    return shell


@pytest.fixture
def installed(project: Shell) -> Shell:
    """The same repository, with the ready-made changelint on the PATH."""
    project.add_to_path(Path(os.environ["CHANGELINT"]).parent)
    return project
