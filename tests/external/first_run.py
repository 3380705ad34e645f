"""The measurements of tests/external/first-run."""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from release import Release, serve
from support import BAD, TAG, UNOPTIMISED, Shell, copy_source, locate, new_project, read_yaml, script_of, set_up_hook

STEPS = read_yaml("action.yml")["runs"]["steps"]
MOST_SHARE = 0.1
# Sets a project up for a revision, and gives the part that is timed.
Trial = Callable[[Shell, Release, str], Callable[[], str]]


def hook(project: Shell, release: Release, ref: str) -> Callable[[], str]:
    set_up_hook(project, release.address, ref)
    project.stage_entry(BAD)
    return lambda: project.run("git commit --message Change", 1, PRE_COMMIT_HOME=str(project.folder.parent / "store"))


def action(project: Shell, release: Release, ref: str) -> Callable[[], str]:
    binaries = release.action(project, ref)
    project.stage_entry(BAD)
    project.environment |= dict.fromkeys(STEPS[-1]["env"], "")
    for name, definition in read_yaml("action.yml")["inputs"].items():
        project.environment[f"INPUT_{name.upper().replace('-', '_')}"] = definition["default"]
    project.environment |= {"GITHUB_EVENT_NAME": "workflow_dispatch", "GITHUB_STEP_SUMMARY": "../summary.md"}

    def run() -> str:
        locate(project)
        if project.read("../runner/output"):
            project.run(f'cd "$GITHUB_ACTION_PATH"; {script_of(STEPS, "Build changelint")}', ROOT=str(binaries.parent))
        project.add_to_path(binaries)
        return project.run(script_of(STEPS, "Check the changelog"), 1)

    return run


def seconds(trial: Trial, release: Release, ref: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        project = new_project(Path(folder, "project"))
        # A user's build is optimised, and shares nothing.
        for name in ("CARGO_TARGET_DIR", *UNOPTIMISED):
            del project.environment[name]
        if ref == TAG:
            project.hide_rust()
        run = trial(project, release, ref)
        start = time.monotonic()
        assert "`recieve`" in run()
        return time.monotonic() - start


def main() -> None:
    shares = []
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(copy_source(Path(folder, "source")), Path(sys.argv[1]), Path(folder, "release")) as release,
    ):
        for trial in (hook, action):
            downloaded, built = (seconds(trial, release, ref) for ref in (TAG, "next"))
            shares.append(downloaded / built)
            print(f"{trial.__name__}: {downloaded:.1f} s from a release, {built:.1f} s from source ({shares[-1]:.1%})")
    if max(shares) > MOST_SHARE:
        sys.exit(f"A first run from a release should take at most {MOST_SHARE:.0%} of the time.")


if __name__ == "__main__":
    main()
