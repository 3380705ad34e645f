"""Times `check --history` in a repository, beside its own git calls replayed alone."""

import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

# Stands for git on the PATH, and keeps the arguments and the input of each call.
RECORDER = """#!/bin/sh
call={folder}/$(ls {folder} | wc -l | tr -d ' ')
mkdir "$call"
printf '%s\\0' "$@" > "$call/arguments"
tee "$call/input" | {git} "$@"
"""


@dataclass(frozen=True)
class Call:
    command: list[str]
    given: bytes = b""

    def seconds(self, repository: Path) -> float:
        start = time.perf_counter()
        run = subprocess.run(self.command, cwd=repository, input=self.given, capture_output=True, check=False)
        if run.returncode > 1:
            sys.exit(f"error: {shlex.join(self.command)} failed:\n{run.stderr.decode(errors='replace')}")
        return time.perf_counter() - start


def record_git_calls(check: Call, repository: Path) -> list[Call]:
    git = shutil.which("git") or sys.exit("error: git is not installed")
    with tempfile.TemporaryDirectory() as temporary:
        folder, recorder = Path(temporary, "calls"), Path(temporary, "git")
        folder.mkdir()
        recorder.write_text(RECORDER.format(folder=shlex.quote(str(folder)), git=shlex.quote(git)))
        recorder.chmod(0o755)
        environment = {**os.environ, "PATH": temporary + os.pathsep + os.environ["PATH"]}
        run = subprocess.run(check.command, cwd=repository, env=environment, capture_output=True, check=False)
        # A run that skipped its work would be timed for nothing.
        if run.returncode > 1 or b"git fetch" in run.stderr:
            sys.exit(f"error: --history cannot do all its work in {repository}:\n{run.stderr.decode(errors='replace')}")
        return [
            Call([git, *os.fsdecode((call / "arguments").read_bytes()).split("\0")[:-1]], (call / "input").read_bytes())
            for call in sorted(folder.iterdir(), key=lambda call: int(call.name))
        ]


def print_row(changelint: str, repository: Path, runs: int) -> None:
    """Each round runs both, so that a machine whose speed drifts treats them alike."""
    check = Call([changelint, "check", "--history", "--format", "concise"])
    calls = record_git_calls(check, repository)
    rounds = [(check.seconds(repository), sum(call.seconds(repository) for call in calls)) for _ in range(runs)]
    whole, alone = zip(*rounds, strict=True)
    times = [f"{statistics.median(it) * 1000:,.0f} ± {statistics.stdev(it) * 1000:,.0f} ms" for it in (whole, alone)]
    ratio = statistics.median(whole) / statistics.median(alone)
    print("\n| Work | Time | Git calls | Those calls alone | Time ÷ theirs |\n| --- | --- | --- | --- | --- |")
    print(f"| `--history` in `{repository.name}` | {times[0]} | {len(calls)} | {times[1]} | {ratio:.2f} |")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit("usage: python3 benches/history.py CHANGELINT REPOSITORY RUNS")
    print_row(os.path.abspath(sys.argv[1]), Path(sys.argv[2]).absolute(), int(sys.argv[3]))
