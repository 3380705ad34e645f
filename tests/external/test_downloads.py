"""The hooks and the action take the release of the revision that is pinned, and nothing else. There is no Rust here."""

import runpy
from pathlib import Path

import pytest
from release import WHEEL_TAGS, Release
from support import BAD, ROOT, TAG, Shell, assert_lints, locate, set_up_hook

BACKEND = runpy.run_path(str(ROOT / "integrations/python/changelint_build.py"))
# In a terminal, as a person commits.
COMMIT = "script --quiet --return --command 'git commit --message Change' /dev/null"
FROM_SOURCE = "building from source"
BROKEN = [(b"Not what was released", "SHA-256"), (None, "cannot download")]


def resolve(release: Release, ref: str) -> str:
    return release.source.run("git rev-parse HEAD").strip() if ref == "its hash" else ref


def commit_with_hook(project: Shell, release: Release, ref: str = TAG) -> str:
    """The commit has a fault, so it fails whether or not the hook can be installed."""
    set_up_hook(project, release.address, ref)
    project.stage_entry(BAD)
    return project.run(COMMIT, status=1, PRE_COMMIT_HOME=str(project.folder.parent / "store"))


@pytest.mark.parametrize("ref", [TAG, "its hash", "v0"])
def test_the_hook_installs_the_release(project: Shell, release: Release, ref: str) -> None:
    project.environment["PIP_NO_INDEX"] = "1"
    said = commit_with_hook(project, release, resolve(release, ref))
    assert "`recieve`" in said and FROM_SOURCE not in said


def test_the_hook_installs_during_a_commit_in_a_worktree(project: Shell, release: Release, tmp_path: Path) -> None:
    """There, git hands the hook variables that name the user's repository and index."""
    project.run("git worktree add ../linked")
    linked = Shell(tmp_path / "linked", project.environment)
    assert "`recieve`" in commit_with_hook(linked, release)
    assert linked.run("git status --porcelain") == "M  CHANGELOG.md\n"


def test_an_installed_hook_needs_no_network(project: Shell, release: Release, tmp_path: Path) -> None:
    set_up_hook(project, release.address, TAG)
    project.environment["PRE_COMMIT_HOME"] = str(tmp_path / "store")
    project.run("pre-commit install-hooks")
    project.stage_entry(BAD)
    with release.changed("*", None):
        assert "`recieve`" in project.run(COMMIT, status=1)


@pytest.mark.parametrize(("contents", "cause"), BROKEN)
def test_the_hook_stops_at_a_bad_download(project: Shell, release: Release, contents: bytes | None, cause: str) -> None:
    with release.changed("*.whl", contents):
        said = commit_with_hook(project, release)
    assert cause in said and FROM_SOURCE not in said and "`recieve`" not in said


def test_the_hook_does_not_take_the_release_for_another_revision(project: Shell, release: Release) -> None:
    said = commit_with_hook(project, release, "next")
    assert FROM_SOURCE in said and f"is not the release {TAG}" in said and "`recieve`" not in said


def test_the_hook_compiles_a_tag_that_has_no_release(project: Shell, release: Release) -> None:
    with release.changed("*", None):
        said = commit_with_hook(project, release)
    assert FROM_SOURCE in said and f"gave no release {TAG}" in said


def test_pip_does_not_take_the_release_for_edited_sources(project: Shell, release: Release) -> None:
    project.run(f"git clone {release.address} ../clone; python3 -m venv ../venv")
    project.run("../venv/bin/pip wheel ../clone")
    project.write("../clone/rules/links/mine.toml", "")
    assert "the sources have been edited" in project.run("../venv/bin/pip wheel ../clone", status=1)


@pytest.mark.parametrize(
    "remote",
    [
        "https://forge.example/acme/fork",
        "https://user:secret@forge.example/acme/fork.git/",
        "git@forge.example:acme/fork.git",
        "ssh://git@forge.example:2222/acme/fork.git",
    ],
)
def test_each_form_of_remote_leads_to_the_same_releases(remote: str) -> None:
    assert BACKEND["web_address"](remote) == "https://forge.example/acme/fork"


@pytest.mark.parametrize(
    ("system", "machine", "libc", "target"),
    [
        ("linux", "x86_64", "glibc", "x86_64-unknown-linux-gnu"),
        ("linux", "aarch64", "", "aarch64-unknown-linux-musl"),
        ("darwin", "x86_64", "", "x86_64-apple-darwin"),
        ("darwin", "arm64", "", "aarch64-apple-darwin"),
        ("win32", "AMD64", "", "x86_64-pc-windows-msvc"),
        ("linux", "riscv64", "glibc", None),
    ],
)
def test_each_system_gets_its_own_wheel(
    release: Release, monkeypatch: pytest.MonkeyPatch, system: str, machine: str, libc: str, target: str | None
) -> None:
    monkeypatch.setattr("sys.platform", system)
    monkeypatch.setattr("platform.machine", lambda: machine)
    monkeypatch.setattr("platform.libc_ver", lambda: (libc, ""))
    wheel = BACKEND["listed_wheel"]((release.files / "SHA256SUMS").read_text(), release.address)
    assert (wheel and wheel.name.split("-")[-1]) == (target and f"{WHEEL_TAGS[target]}.whl")


@pytest.mark.parametrize("ref", [TAG, "its hash", "v0"])
def test_the_action_installs_the_release(project: Shell, release: Release, ref: str) -> None:
    release.action(project, resolve(release, ref))
    assert FROM_SOURCE not in locate(project)
    assert project.read("../runner/output") == ""
    assert_lints(project, Path(project.read("../runner/path").strip()))


@pytest.mark.parametrize(
    ("system", "processor", "binary", "target"),
    [("macOS", "ARM64", "changelint", "aarch64-apple-darwin"), ("Windows", "X64", "changelint.exe", "windows-msvc")],
)
def test_each_runner_gets_its_own_binary(
    project: Shell, release: Release, system: str, processor: str, binary: str, target: str
) -> None:
    binaries = release.action(project)
    project.environment |= {"RUNNER_OS": system, "RUNNER_ARCH": processor}
    locate(project)
    assert target in (binaries / binary).read_text()


@pytest.mark.parametrize(("contents", "cause"), BROKEN)
def test_the_action_stops_at_a_bad_download(
    project: Shell, release: Release, contents: bytes | None, cause: str
) -> None:
    binaries = release.action(project)
    with release.changed("*.tar.gz", contents):
        said = locate(project, status=2)
    assert said.startswith("::error ") and cause in said
    assert not binaries.exists() and project.read("../runner/output") == ""


@pytest.mark.parametrize(("ref", "cause"), [("next", f"is not the release {TAG}"), (TAG, f"gave no release {TAG}")])
def test_the_action_builds_what_has_no_release(project: Shell, release: Release, ref: str, cause: str) -> None:
    binaries = release.action(project, ref)
    with release.changed("SHA256SUMS" if ref == TAG else "*.zip", None):
        said = locate(project)
    assert FROM_SOURCE in said and cause in said
    assert not binaries.exists() and project.read("../runner/output").startswith("key=")


def test_on_an_enterprise_server_the_action_takes_the_release_of_its_own_project(
    project: Shell, release: Release
) -> None:
    binaries = release.action(project)
    manifest = Path(project.environment["GITHUB_ACTION_PATH"], "Cargo.toml")
    manifest.write_text(release.localise(manifest.read_text()))
    project.environment["GITHUB_SERVER_URL"] = f"{release.server}/enterprise"
    assert FROM_SOURCE not in locate(project)
    assert_lints(project, binaries)
