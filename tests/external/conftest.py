"""The repositories that the checks start from."""

import os
import shutil
import tomllib
from pathlib import Path

import pytest
from support import CHANGELOG, ROOT, Shell


@pytest.fixture(scope="session")
def version() -> str:
    return str(tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]["version"])


@pytest.fixture(scope="session")
def source(tmp_path_factory: pytest.TempPathFactory) -> Shell:
    """This repository's tracked files as they stand, committed, and with the tag that the docs name."""
    copy = Shell.at(tmp_path_factory.mktemp("source"))
    for name in Shell.at(ROOT).run("git -c safe.directory='*' ls-files -z").split("\0"):
        if (ROOT / name).is_file():
            (copy.folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy.folder / name)
    copy.run("git init; git add --all --force; git commit --message Copy; git tag v0.1.0")
    return copy


@pytest.fixture
def project(tmp_path: Path) -> Shell:
    """A user's repository, with no changelint on the PATH."""
    shell = Shell.at(tmp_path / "project")
    shell.write("CHANGELOG.md", CHANGELOG)
    shell.run("git init; git add --all; git commit --message Start; git update-ref refs/remotes/origin/main HEAD")
    return shell


@pytest.fixture
def installed(project: Shell) -> Shell:
    """The same repository, with the ready-made changelint on the PATH."""
    project.add_to_path(Path(os.environ["CHANGELINT"]).parent)
    return project
