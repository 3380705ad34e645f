"""Snippets out of the docs, and a folder to run them in."""

import os
import re
import shutil
import subprocess
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).resolve().parents[2]
CRATE = tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]
ADDRESS: str = CRATE["repository"]
VERSION: str = CRATE["version"]
TAG = f"v{VERSION}"

# It has one old fault, "mesage".
CHANGELOG = """\
# Changelog

## Unreleased

- Keep the scroll position (#15)
- Add a dark theme (#14)
- Sort groups by name (#13)

## 1.0.0

- Trim spaces from titles (#12)
- Show the mesage in full (#11)
- Wrap long lines (#10)
"""
GOOD = "- Stop the timer (#42)"
BAD = "- Stop the timer when we recieve a reply (#42)"
DEFAULT_HOOK = "      - id: changelint-new\n"
# The first reaches the C compiler. Only the second outranks the levels that Cargo.toml gives single crates.
UNOPTIMISED = {"CARGO_PROFILE_RELEASE_OPT_LEVEL": "0", "RUSTFLAGS": "-C opt-level=0"}


def snippets(page: str, heading: str) -> list[str]:
    """The code blocks between a heading of a page under docs/ and the next heading."""
    text = (ROOT / "docs" / page).read_text()
    (section,) = (part for part in re.split(r"(?m)^##+ ", text) if part.startswith(f"{heading}\n"))
    return re.findall(r"(?ms)^```\w+\n(.*?)^```$", section)


def read_yaml(path: str) -> Any:
    return yaml.safe_load((ROOT / path).read_text())


def script_of(steps: list[dict[str, str]], name: str) -> str:
    (script,) = (step["run"] for step in steps if step.get("name") == name)
    return script


def without(program: str, path: str) -> str:
    return os.pathsep.join(entry for entry in path.split(os.pathsep) if not Path(entry, program).exists())


@dataclass
class Shell:
    folder: Path
    # Kept out of failure reports, since it may hold secrets.
    environment: dict[str, str] = field(repr=False)

    @classmethod
    def at(cls, folder: Path) -> "Shell":
        """Cut off from the user's git settings, and from any changelint that is installed."""
        foreign = ("GIT_", "GITHUB_", "PRE_COMMIT", "CLICOLOR", "SKIP")
        environment = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
        environment["PATH"] = without("changelint", environment["PATH"])
        environment["no_proxy"] = ",".join(["127.0.0.1", *filter(None, [os.environ.get("no_proxy")])])
        environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        for role in ("AUTHOR", "COMMITTER"):
            environment |= {f"GIT_{role}_NAME": "Test", f"GIT_{role}_EMAIL": "test@example.com"}
        # An optimised build from nothing takes minutes, so all the packages share unoptimised dependencies.
        environment["CARGO_TARGET_DIR"] = str(Path(os.environ["TOOLS"], "packages"))
        environment |= UNOPTIMISED
        folder.mkdir(parents=True, exist_ok=True)
        return cls(folder, environment)

    def add_to_path(self, folder: Path) -> None:
        self.environment["PATH"] = f"{folder}{os.pathsep}{self.environment['PATH']}"

    def hide_rust(self) -> None:
        """maturin is kept from fetching it too, so a build from source fails at once."""
        self.environment |= {"PATH": without("cargo", self.environment["PATH"]), "MATURIN_NO_INSTALL_RUST": "1"}

    def run(self, script: str, status: int = 0, **variables: str) -> str:
        """Runs a Bash script, which must exit with `status`, and gives all that it printed."""
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", script],
            cwd=self.folder,
            env=self.environment | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        assert done.returncode == status, f"{script}\n{done.stdout}"
        return done.stdout

    def read(self, path: str) -> str:
        return (self.folder / path).read_text()

    def write(self, path: str, text: str) -> None:
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text)

    def stage_entry(self, entry: str) -> None:
        """Stages the first changelog with `entry` as its line 5."""
        self.write("CHANGELOG.md", CHANGELOG.replace("- ", f"{entry}\n- ", 1))
        self.run("git add CHANGELOG.md")


def copy_source(folder: Path) -> Shell:
    """This repository's tracked files as they stand, committed, and with the tag that the docs name."""
    copy = Shell.at(folder)
    for name in Shell.at(ROOT).run("git -c safe.directory='*' ls-files -z").split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    copy.run(f"git init; git add --all --force; git commit --message Copy; git tag --message Release {TAG}")
    return copy


def new_project(folder: Path) -> Shell:
    project = Shell.at(folder)
    project.write("CHANGELOG.md", CHANGELOG)
    project.run("git init; git add --all; git commit --message Start; git update-ref refs/remotes/origin/main HEAD")
    return project


def set_up_hook(project: Shell, address: str, ref: str, hook: str = DEFAULT_HOOK) -> None:
    """Sets the project up as docs/pre-commit.md does."""
    config, install = snippets("pre-commit.md", "With pre-commit")
    assert DEFAULT_HOOK in config and ADDRESS in config and TAG in config
    project.write(
        ".pre-commit-config.yaml", config.replace(ADDRESS, address).replace(TAG, ref).replace(DEFAULT_HOOK, hook)
    )
    project.run(f"git add --all; git commit --message Hook; {install}")


def locate(job: Shell, status: int = 0) -> str:
    """Runs the action's first step."""
    return job.run(script_of(read_yaml("action.yml")["runs"]["steps"], "Look for changelint"), status)


def assert_lints(project: Shell, binaries: Path) -> None:
    """The first fault is in the list of misspellings, and only the English list can show the second."""
    project.add_to_path(binaries)
    project.stage_entry("- Stop the timer on every acknowlegdement (#42)")
    said = project.run("changelint check --format concise", status=1)
    assert "`mesage`" in said and "`acknowlegdement`" in said


def forget_last_build(source: Shell) -> None:
    """Cargo goes by files' times, and would take another copy's build for this one's."""
    for profile in ("release", "quick"):
        source.run(f"cargo clean --profile {profile} --package changelint")
