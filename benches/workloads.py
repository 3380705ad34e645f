"""Builds the projects for the work that users wait on, each at a given multiple of its size."""

import os
import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from options import Options

MISSPELLING = "recieve"
NOTE = f"Close the tab when we {MISSPELLING} no reply"
PR_FLAG = "--pr 99999"


@dataclass(frozen=True)
class Workload:
    name: str
    flags: str
    """For `changelint check`, run in the project's folder. It must report MISSPELLING, or it has skipped its work."""


def write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def git(folder: Path, *arguments: str) -> None:
    # No packing in the background, which would run beside the measurement.
    settings = ["user.name=Benchmark", "user.email=benchmark@example.com", "gc.auto=0", "maintenance.auto=false"]
    command = ["git", *(word for setting in settings for word in ("-c", setting)), *arguments]
    subprocess.run(command, cwd=folder, env={**os.environ, "GIT_CONFIG_GLOBAL": os.devnull}, check=True)


def commit(folder: Path) -> None:
    git(folder, "init", "--quiet")
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--message", "Change")


def repeated(path: Path, times: int) -> bytes:
    return b"\n".join([path.read_bytes()] * times)


def with_entry(changelog: bytes, entry: str = NOTE) -> bytes:
    """Puts a new entry above the first one."""
    return re.sub(rb"(?m)^[-*] ", lambda marker: marker[0] + f"{entry}\n".encode() + marker[0], changelog, count=1)


def staged(given: Options, folder: Path, times: int) -> Workload:
    old = repeated(given.large, times)
    write(folder / "CHANGELOG.md", old)
    commit(folder)
    write(folder / "CHANGELOG.md", with_entry(old))
    git(folder, "add", "--all")
    return Workload(f"`--staged`, one new entry in `{given.large.name}`", "--staged")


def gate(given: Options, folder: Path, times: int) -> Workload:
    old = repeated(given.large, times)
    for changelog, code in ((old, "// old\n"), (with_entry(old), "// new\n")):
        write(folder / "CHANGELOG.md", changelog)
        write(folder / "index.js", code)
        commit(folder)
    name = f"`--since --pr --require-entry`, one new entry in `{given.large.name}`"
    return Workload(name, f"--since HEAD~1 {PR_FLAG} --require-entry")


def workspace(given: Options, folder: Path, times: int) -> Workload:
    old = given.small.read_bytes()
    for changelog, code in ((old, "// old\n"), (with_entry(old), "// new\n")):
        for number in range(given.packages * times):
            package = folder / "packages" / f"package-{number}"
            # Each differs from the others, or git would store them as one.
            write(package / "CHANGELOG.md", changelog + f"\n<!-- {number} -->\n".encode())
            write(package / "index.js", code)
        commit(folder)
    return Workload(f"`--since`, a new entry in each of {given.packages:,} packages", "--since HEAD~1 --require-entry")


def description(given: Options, folder: Path, times: int) -> Workload:
    series = [path for path in given.files if re.search(r"CHANGELOG-1\.\d+\.md$", path.name)] or [given.large]
    for minor, path in enumerate(series * times):
        write(folder / "CHANGELOG" / f"CHANGELOG-1.{minor}.md", path.read_bytes())
    write(folder / "body.txt", f"#### Does this change anything for users?\n\n```release-note\n{NOTE}.\n```\n")
    return Workload(f"`--pr-body`, beside {len(series)} changelogs such as `{series[-1].name}`", "--pr-body body.txt")


def fragments(given: Options, folder: Path, times: int) -> Workload:
    write(folder / "towncrier.toml", '[tool.towncrier]\ndirectory = "changelog.d"\nfilename = "CHANGELOG.md"\n')
    write(folder / "CHANGELOG.md", given.small.read_bytes())
    write(folder / "changelog.d" / "1.bugfix.md", f"{NOTE}.\n")
    for number in range(2, given.fragments * times + 1):
        write(folder / "changelog.d" / f"{number}.feature.md", f"Add `theme_{number}`, which keeps its colours.\n")
    return Workload(f"{given.fragments:,} towncrier fragments", "")


def names(given: Options, folder: Path, times: int) -> Workload:
    """The new entry has a name that is nowhere, so every file is searched."""
    old = given.small.read_bytes()
    write(folder / "CHANGELOG.md", old)
    for number in range(given.sources * times):
        code = f"export function themeColour{number}(palette) {{\n  return palette.shades[{number}];\n}}\n"
        write(folder / "src" / f"part-{number // 100}" / f"theme-{number}.js", code)
    commit(folder)
    git(folder, "gc", "--quiet")
    write(folder / "CHANGELOG.md", with_entry(old, f"{NOTE} from `pollForReplies`"))
    return Workload(f"`--since`, a new name that is sought in {given.sources:,} files", "--since HEAD")


def releases(given: Options, folder: Path, times: int) -> Workload:
    for minor in range(given.releases * times):
        entries = "".join(f"- Keep the colours of theme {minor}.{it} (#{20 * minor + it + 1})\n" for it in range(20))
        write(folder / "release-notes" / f"1.{minor}.0.md", f"# 1.{minor}.0\n\n## Fixed\n\n{entries}")
    write(folder / "release-notes" / "2.0.0.md", f"# 2.0.0\n\n## Fixed\n\n- {NOTE} (#999999)\n")
    return Workload(f"A folder of {given.releases:,} releases", "")


def restructured_text(source: Path, folder: Path, times: int) -> Workload:
    write(folder / "CHANGELOG.rst", with_entry(repeated(source, times)))
    return Workload(f"`{source.name}`", "CHANGELOG.rst")


GENERATED: list[Callable[[Options, Path, int], Workload]] = [staged, workspace, description, fragments, names, releases]
