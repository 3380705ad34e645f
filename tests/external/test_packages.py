"""docs/installing.md, and the other ways in which the binary is built: each must work away from its sources."""

import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest
import yaml
from support import URL, Shell, forget_last_build, read_yaml, script_of, snippets

PAGE = "installing.md"
LICENCES = {"LICENSE-APACHE", "LICENSE-MIT", "LICENSE-SCOWL", "LICENSE-TYPOS"}


def assert_lints(project: Shell, binaries: Path) -> None:
    """The first fault is in the list of misspellings, and only the English list can show the second."""
    project.add_to_path(binaries)
    project.stage_entry("- Stop the timer on every acknowlegdement (#42)")
    said = project.run("changelint check --format concise", status=1)
    assert "`mesage`" in said and "`acknowlegdement`" in said


def licences_in(paths: list[str]) -> set[str]:
    return {Path(path).name for path in paths} & LICENCES


def test_cargo_install_from_git(source: Shell, project: Shell, tmp_path: Path) -> None:
    (install,) = snippets(PAGE, "With Cargo")
    assert yaml.safe_load(snippets("ci.md", "GitLab CI")[0])["changelog"]["before_script"] == [install.strip()]
    forget_last_build(source)
    project.run(install.replace(URL, source.folder.as_uri()), CARGO_INSTALL_ROOT=str(tmp_path))
    assert_lints(project, tmp_path / "bin")


def test_the_crate(source: Shell, project: Shell, version: str, tmp_path: Path) -> None:
    source.run("cargo package --locked --no-verify", CARGO_TARGET_DIR=str(tmp_path))
    with tarfile.open(tmp_path / f"package/changelint-{version}.crate") as crate:
        names = crate.getnames()
        crate.extractall(tmp_path, filter="data")
    assert licences_in(names) == LICENCES
    assert {Path(name).parts[1] for name in names if len(Path(name).parts) > 2} == {"rules", "src"}

    unpacked = Shell.at(tmp_path / f"changelint-{version}")
    forget_last_build(source)
    unpacked.run(snippets(PAGE, "From a checkout")[0], CARGO_INSTALL_ROOT=str(tmp_path))
    shutil.rmtree(unpacked.folder)
    assert_lints(project, tmp_path / "bin")


def test_the_build_step_of_the_action(source: Shell, project: Shell, tmp_path: Path) -> None:
    steps = read_yaml("action.yml")["runs"]["steps"]
    runner = {"RUNNER_TEMP": str(tmp_path), "RUNNER_OS": "Linux", "RUNNER_ARCH": "X64"}
    runner |= {"GITHUB_OUTPUT": str(tmp_path / "output"), "GITHUB_PATH": str(tmp_path / "path")}
    project.environment |= runner
    project.run(script_of(steps, "Look for changelint"), GITHUB_ACTION_PATH=str(source.folder))
    outputs = dict(line.split("=", 1) for line in project.read("../output").splitlines())
    forget_last_build(source)
    source.run(script_of(steps, "Build changelint"), ROOT=outputs["root"])
    assert_lints(project, Path(project.read("../path").strip()))


@pytest.fixture(scope="module")
def wheel(source: Shell) -> Path:
    forget_last_build(source)
    source.run(snippets(PAGE, "As a Python wheel")[0])
    (built,) = source.folder.glob("dist/*.whl")
    return built


@pytest.fixture
def job(wheel: Path, tmp_path: Path) -> Shell:
    """A folder with the wheel in dist/, and an empty Python environment on the PATH."""
    shell = Shell.at(tmp_path / "job")
    shell.run('python3 -m venv ../venv; mkdir dist; cp "$WHEEL" dist', WHEEL=str(wheel))
    shell.add_to_path(tmp_path / "venv/bin")
    return shell


def test_the_wheel(wheel: Path, job: Shell, project: Shell, version: str, tmp_path: Path) -> None:
    _, install, run_once = snippets(PAGE, "As a Python wheel")
    with zipfile.ZipFile(wheel) as archive:
        assert licences_in(archive.namelist()) == LICENCES
    assert f"changelint {version}\n" in job.run(run_once, UV_CACHE_DIR=str(tmp_path / "uv"), UV_OFFLINE="1")
    job.run(install)
    assert_lints(project, tmp_path / "venv/bin")


def test_the_release_steps_that_follow_the_wheel(
    source: Shell, job: Shell, project: Shell, version: str, tmp_path: Path
) -> None:
    jobs = read_yaml(".github/workflows/release.yml")["jobs"]
    build, draft = jobs["build"]["steps"], jobs["draft"]["steps"]
    target = "x86_64-unknown-linux-gnu"
    job.run('git -C "$SOURCE" archive HEAD | tar -x', SOURCE=str(source.folder))
    job.write("CHANGELOG.md", f"# Changelog\n\n## {version}\n\n- Stop the timer\n")
    job.environment |= {"GITHUB_REF_NAME": f"v{version}", "RUNNER_OS": "Linux", "RUNNER_TEMP": str(tmp_path)}

    assert "The tag is not" in job.run(script_of(build, "Try the wheel"), status=1, GITHUB_REF_NAME="v999.0.0")
    job.run(script_of(build, "Try the wheel"))
    job.run(script_of(build, "Archive the binary"), TARGET=target)
    job.run(script_of(draft, "Write the notes and the checksums"))
    assert licences_in(job.run(f"tar -tf dist/changelint-{version}-{target}.tar.gz").split()) == LICENCES
    assert job.read("../notes.md").strip() == "- Stop the timer"
    assert job.run("cd dist; sha256sum --check SHA256SUMS").count(": OK") == 2
    assert_lints(project, tmp_path)
