"""Measures the binaries that benches/run names in the environment, and prints the tables."""

import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import editor
import history
import options
import workloads


@dataclass(frozen=True)
class Tool:
    name: str
    variable: str
    flags: str
    found_something: int
    """The exit status that means findings. Any other but 0 is a failure, whose time would mean nothing."""

    def binary(self) -> str:
        given = os.environ[self.variable]
        return os.path.abspath(shutil.which(given) or sys.exit(f"error: {self.variable} names no program: {given}"))


CHANGELINT = Tool("changelint", "CHANGELINT", "check --format concise", 1)
PARSE_ONLY = Tool("parse only", "PARSE_ONLY", "", 0)
NOTABENE = Tool("notabene", "NB", "lint --output-format short", 1)
TYPOS = Tool("typos", "TYPOS", "--format brief", 2)
RUMDL = Tool("rumdl", "RUMDL", "check --no-cache --output-format concise", 1)
TOOLS = [CHANGELINT, PARSE_ONLY, NOTABENE, TYPOS, RUMDL]


@dataclass
class Job:
    work: str
    tool: Tool
    paths: list[Path]
    project: Path | None = None
    """The folder to run in, if the job is one of the workloads."""
    seconds: float = 0
    deviation: float = 0
    peak_bytes: int = 0

    def command(self) -> list[str]:
        enter = ["env", f"--chdir={self.project}"] if self.project else []
        return [*enter, self.tool.binary(), *self.tool.flags.split(), *map(str, self.paths)]


def measure_memory(job: Job, scratch: Path) -> None:
    # GNU time, since a child of Python starts with Python's own peak.
    record = scratch / "memory"
    command = ["time", "-q", "-f", "%M", "-o", str(record), *job.command()]
    run = subprocess.run(command, cwd=scratch, capture_output=True, check=False)
    if run.returncode not in (0, job.tool.found_something):
        said = run.stderr.decode(errors="replace")
        sys.exit(f"error: {job.tool.name} exited with {run.returncode} on {job.work}:\n{said}")
    if job.project and workloads.MISSPELLING.encode() not in run.stdout:
        sys.exit(f"error: changelint missed the misspelling that was planted in {job.work}")
    job.peak_bytes = int(record.read_text()) * 1024


def measure_times(jobs: list[Job], runs: int, scratch: Path) -> None:
    """Each round runs every job once, so that a machine whose speed drifts treats them all alike."""
    record = scratch / "times.json"
    hyperfine = [
        "hyperfine",
        "--shell=none",
        "--ignore-failure",
        "--output=pipe",
        "--style=none",
        "--warmup=1",
        "--runs=1",
    ]
    commands = [shlex.join(job.command()) for job in jobs]
    rounds = []
    for number in range(1, runs + 1):
        print(f"Round {number} of {runs}", file=sys.stderr)
        subprocess.run([*hyperfine, f"--export-json={record}", *commands], cwd=scratch, capture_output=True, check=True)
        rounds.append([result["median"] for result in json.loads(record.read_text())["results"]])
    for job, times in zip(jobs, zip(*rounds, strict=True), strict=True):
        job.seconds, job.deviation = statistics.median(times), statistics.stdev(times)


def describe(name: str, paths: list[Path]) -> str:
    return f"{name}, {sum(map(options.size, paths)) / 1000:,.0f} KB"


def milliseconds(seconds: float, deviation: float) -> str:
    return f"{seconds * 1000:,.1f} ± {deviation * 1000:,.1f} ms"


def megabytes(job: Job) -> str:
    return f"{job.peak_bytes / 1e6:,.1f} MB"


def print_table(header: list[str], rows: list[list[str]]) -> None:
    print()
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")


def print_peers(groups: list[list[Job]]) -> None:
    """Each group is one piece of work, with changelint first."""
    rows = [
        [
            job.work if job is group[0] else "",
            job.tool.name,
            milliseconds(job.seconds, job.deviation),
            "" if job is group[0] else f"{group[0].seconds / job.seconds:.2f}",
            megabytes(job),
        ]
        for group in groups
        for job in group
    ]
    print_table(["Work", "Tool", "Time", "changelint's time ÷ this", "Peak memory"], rows)


def gates(gate: Job) -> list[Job]:
    """The gate with other flags. A line that is composed or shown is first tried in a copy of the file."""
    flags = gate.tool.flags
    forms = {
        "Without `--pr`, so that no line is tried": flags.replace(workloads.PR_FLAG, ""),
        "With `--pr` and the default format": flags.replace("concise", "pretty"),
    }
    return [replace(gate, work=work, tool=replace(gate.tool, flags=flags)) for work, flags in forms.items()]


def print_gates(gate: Job, others: list[Job], typos: Job) -> None:
    jobs = [replace(gate, work="With `--pr`, whose link is filled in and tried"), *others]
    rows = [[job.work, milliseconds(job.seconds, job.deviation), f"{job.seconds / typos.seconds:.2f}"] for job in jobs]
    print_table([f"The gate, on one new entry in {typos.work}", "Time", "÷ typos on that file"], rows)


def print_scaling(once: Job, tenfold: Job, edits: list[float]) -> None:
    def timed(seconds: float, deviation: float) -> list[str]:
        return [milliseconds(seconds, deviation), f"{seconds / once.seconds:.2f}"]

    rows = [
        ["One command-line run", *timed(once.seconds, once.deviation), megabytes(once)],
        ["Ten times the file", *timed(tenfold.seconds, tenfold.deviation), megabytes(tenfold)],
        ["The server, from an edit to its diagnostics", *timed(statistics.median(edits), statistics.stdev(edits)), ""],
    ]
    print_table([f"changelint on {once.work}", "Time", "÷ one run", "Peak memory"], rows)


def prepare(build: Callable[[Path, int], workloads.Workload], scratch: Path) -> list[Job]:
    """A workload, and the same at ten times the size."""
    jobs = []
    for times in (1, 10):
        project = Path(tempfile.mkdtemp(dir=scratch))
        workload = build(project, times)
        jobs.append(Job(workload.name, replace(CHANGELINT, flags=f"{CHANGELINT.flags} {workload.flags}"), [], project))
    return jobs


def print_workloads(pairs: list[list[Job]]) -> None:
    rows = [
        [
            once.work,
            *(cell for job in (once, tenfold) for cell in (milliseconds(job.seconds, job.deviation), megabytes(job))),
            f"{tenfold.seconds / once.seconds:.1f}",
        ]
        for once, tenfold in pairs
    ]
    print_table(["changelint on", "Time", "Peak memory", "At ten times the size", "Peak memory", "÷ once"], rows)


def print_formats(timed: dict[str, tuple[Job, Path]]) -> None:
    per_byte = {name: job.seconds / options.size(path) for name, (job, path) in timed.items()}
    rows = [
        [describe(f"{name}, `{path.name}`", [path]), f"{per_byte[name] * 1e9:,.1f} ns"]
        + [f"{per_byte[name] / per_byte['Markdown']:.2f}"]
        for name, (_, path) in timed.items()
    ]
    print_table(["Format", "Time per byte", "÷ Markdown's"], rows)


def main(given: options.Options, scratch: Path) -> None:
    small, large = (
        [Job(describe(f"`{path.name}`", [path]), tool, [path]) for tool in TOOLS] for path in (given.small, given.large)
    )
    # notabene takes one file only. changelint would search the folder for changelogs' usual names.
    work = describe(f"All {len(given.files)} files", given.files)
    folder = [Job(work, tool, given.files) for tool in (CHANGELINT, PARSE_ONLY)]
    folder += [Job(work, tool, [given.folder]) for tool in (TYPOS, RUMDL)]
    repeated = scratch / given.large.name
    repeated.write_bytes(b"\n".join([given.large.read_bytes()] * 10))
    tenfold = Job("ten times the large file", CHANGELINT, [repeated])

    gate = prepare(partial(workloads.gate, given), scratch)
    waits = [gate, *(prepare(partial(build, given), scratch) for build in workloads.GENERATED)]
    formats = {"Markdown": (large[0], given.large)}
    if given.rst:
        waits.append(prepare(partial(workloads.restructured_text, given.rst), scratch))
        formats["reStructuredText"] = (waits[-1][0], given.rst)
    else:
        print("reStructuredText is left out: name a file with --rst", file=sys.stderr)

    gate_forms = gates(gate[0])
    jobs = [*small, *large, *folder, tenfold, *gate_forms, *(job for pair in waits for job in pair)]
    for job in jobs:
        measure_memory(job, scratch)
    edits = editor.time_edits(CHANGELINT.binary(), given.large, given.runs)
    measure_times(jobs, given.runs, scratch)

    print(f"Medians of {given.runs} runs, with their standard deviations, on {os.cpu_count()} cores.")
    print_peers([small, large, folder])
    print_gates(gate[0], gate_forms, large[TOOLS.index(TYPOS)])
    print_scaling(large[0], tenfold, edits)
    print_workloads(waits)
    print_formats(formats)
    if given.repository:
        history.print_row(CHANGELINT.binary(), given.repository, given.runs)
    else:
        print("--history is left out: name a clone with --repository", file=sys.stderr)


if __name__ == "__main__":
    # The tools run in it, since the peers read settings from the current folder.
    with tempfile.TemporaryDirectory() as temporary:
        main(options.read(), Path(temporary))
