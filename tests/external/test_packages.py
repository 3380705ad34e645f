"""docs/installing.md, and the other ways in which the binary is built: each must work away from its sources."""

import json
import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest
from release import JOBS, Release, pack, release_job
from support import (
    BAD,
    TAG,
    VERSION,
    Shell,
    assert_lints,
    forget_last_build,
    locate,
    read_yaml,
    script_of,
    set_up_hook,
    snippets,
)

PAGE = "installing.md"
LICENCES = {"LICENSE-APACHE", "LICENSE-MIT", "LICENSE-SCOWL", "LICENSE-TYPOS"}


def licences_in(paths: list[str]) -> set[str]:
    return {Path(path).name for path in paths} & LICENCES


def npm_manifest(package: Path) -> dict[str, object]:
    with tarfile.open(package) as archive:
        assert licences_in(archive.getnames()) == LICENCES
        file = archive.extractfile("package/package.json")
        assert file
        return dict(json.load(file))


def test_the_archive(release: Release, project: Shell) -> None:
    project.run(release.localise(snippets(PAGE, "Download the binary")[0]))
    folder = project.folder / f"changelint-{VERSION}-x86_64-unknown-linux-musl"
    assert licences_in([path.name for path in folder.iterdir()]) == LICENCES
    assert_lints(project, folder)


def test_every_file_of_the_release_has_its_checksum(release: Release, source: Shell) -> None:
    checked = Shell.at(release.files).run("sha256sum --check SHA256SUMS").replace(": OK", "").split()
    assert {*checked, "SHA256SUMS"} == {path.name for path in release.files.iterdir()}
    assert {path.name for path in source.folder.glob("schemas/*.json")} < set(checked)


def test_pip(release: Release, project: Shell, tmp_path: Path) -> None:
    project.run("python3 -m venv ../venv")
    project.add_to_path(tmp_path / "venv/bin")
    project.run(release.localise(snippets(PAGE, "With pip or uv")[0]), PIP_NO_INDEX="1")
    assert_lints(project, tmp_path / "venv/bin")


def test_uv(release: Release, project: Shell, tmp_path: Path) -> None:
    run_once = release.localise(snippets(PAGE, "With pip or uv")[1])
    assert "`mesage`" in project.run(run_once, status=1, UV_CACHE_DIR=str(tmp_path / "uv"))


@pytest.fixture
def node_project(project: Shell, release: Release, tmp_path: Path) -> Shell:
    """Its registry has no packages, and it runs no install scripts."""
    project.write("package.json", "{}")
    project.environment |= {
        "npm_config_registry": f"{release.server}/registry",
        "npm_config_cache": str(tmp_path / "npm"),
    }
    project.environment |= {"npm_config_ignore_scripts": "true", "npm_config_audit": "false"}
    return project


def test_npm(release: Release, node_project: Shell) -> None:
    node_project.run(release.localise(snippets(PAGE, "With npm")[0]))
    assert len(list(node_project.folder.glob("node_modules/changelint-*"))) == 1
    assert int(node_project.run("npm --version").split(".")[0]) >= 12
    node_project.run("npm ci")
    assert_lints(node_project, node_project.folder / "node_modules/.bin")
    assert "`teh`" in node_project.run("echo '- Stop teh timer' | changelint check -", status=1)


def test_npm_without_optional_dependencies(release: Release, node_project: Shell) -> None:
    node_project.run(release.localise(snippets(PAGE, "With npm")[0]), npm_config_omit="optional")
    said = node_project.run("node_modules/.bin/changelint", status=2)
    assert "--include=optional" in said and "allow-remote=all" in said


def test_the_packages_for_the_npm_registry(release: Release) -> None:
    manifests = {str(found["name"]): found for found in map(npm_manifest, release.job.folder.glob("dist-npm/*"))}
    assert not [manifest for manifest in manifests.values() if "scripts" in manifest]
    assert manifests.pop("changelint")["optionalDependencies"] == dict.fromkeys(manifests, VERSION)
    release.job.write("../stand-in/npm", '#!/bin/sh\nbasename "$4"\n')
    publish = script_of(JOBS["npm"]["steps"], "Publish the packages")
    published = release.job.run(f"chmod +x ../stand-in/npm; PATH=../stand-in:$PATH; {publish}").split()
    assert published == [f"{name}-{VERSION}.tgz" for name in [*sorted(manifests), "changelint"]]


def test_the_extension(release: Release, tmp_path: Path) -> None:
    release.job.run('integrations/vscode/pack "$FOLDER"', FOLDER=str(tmp_path))
    with zipfile.ZipFile(tmp_path / f"changelint-{VERSION}.vsix") as extension:
        manifest = json.loads(extension.read("extension/package.json"))
        needed = {f"extension/node_modules/{name}/package.json" for name in manifest["dependencies"]}
        needed.add(f"extension/{manifest['main']}")
        assert manifest["version"] == VERSION and needed <= set(extension.namelist())


@pytest.mark.compiles
def test_cargo_install_from_git(release: Release, project: Shell, tmp_path: Path) -> None:
    forget_last_build(release.job)
    project.run(release.localise(snippets(PAGE, "With Cargo")[0]), CARGO_INSTALL_ROOT=str(tmp_path))
    assert_lints(project, tmp_path / "bin")


@pytest.mark.compiles
def test_the_crate(source: Shell, project: Shell, tmp_path: Path) -> None:
    source.run("cargo package --locked --no-verify", CARGO_TARGET_DIR=str(tmp_path))
    with tarfile.open(tmp_path / f"package/changelint-{VERSION}.crate") as crate:
        names = crate.getnames()
        crate.extractall(tmp_path, filter="data")
    assert licences_in(names) == LICENCES
    assert {Path(name).parts[1] for name in names if len(Path(name).parts) > 2} == {"rules", "schemas", "src"}

    unpacked = Shell.at(tmp_path / f"changelint-{VERSION}")
    forget_last_build(source)
    unpacked.run(snippets(PAGE, "With Cargo")[1], CARGO_INSTALL_ROOT=str(tmp_path))
    shutil.rmtree(unpacked.folder)
    assert_lints(project, tmp_path / "bin")


@pytest.mark.compiles
def test_the_build_step_of_the_action(release: Release, project: Shell) -> None:
    binaries = release.action(project, "next")
    locate(project)
    outputs = dict(line.split("=", 1) for line in project.read("../runner/output").splitlines())
    action = Shell.at(Path(project.environment["GITHUB_ACTION_PATH"]))
    forget_last_build(action)
    action.run(script_of(read_yaml("action.yml")["runs"]["steps"], "Build changelint"), ROOT=outputs["root"])
    assert_lints(project, binaries)


@pytest.mark.compiles
def test_the_hook_compiles_a_revision_that_has_no_release(release: Release, project: Shell, tmp_path: Path) -> None:
    set_up_hook(project, release.address, "next")
    project.stage_entry(BAD)
    forget_last_build(release.job)
    commit = "script --quiet --return --command 'git commit --message Change' /dev/null"
    said = project.run(commit, status=1, PRE_COMMIT_HOME=str(tmp_path / "store"))
    assert "building from source" in said and f"is not the release {TAG}" in said and "`recieve`" in said


@pytest.mark.compiles
def test_the_release_steps_on_a_wheel_of_maturin(
    release: Release, source: Shell, project: Shell, tmp_path: Path
) -> None:
    """The other tests wrap the binary themselves. This one shares their unoptimised build in place of `dist`."""
    job = release_job(source, tmp_path / "job", release.server)
    forget_last_build(job)
    job.run("maturin build --release --out dist")
    (wheel,) = job.folder.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert licences_in(archive.namelist()) == LICENCES
    try_binary = script_of(JOBS["build"]["steps"], "Try the binary")
    assert "The tag is not" in job.run(try_binary, status=1, GITHUB_REF_NAME="v999.0.0")
    job.run(try_binary)

    job.run("python3 -m venv ../venv; ../venv/bin/pip install --no-index dist/*.whl")
    assert_lints(project, tmp_path / "venv/bin")

    job.run("mkdir wheels; mv dist wheels/x86_64-unknown-linux-musl")
    pack(job)
    assert job.read("notes.md").strip() == "- Stop the timer"
    assert_lints(project, tmp_path)
