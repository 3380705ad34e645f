"""The real fragment tools judge each fragment, and changelint must agree with them.

A tool takes a fragment if it succeeds and its output has the fragment's word. Otherwise it drops or refuses it.
"""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

WORD = "stopwatch"
TEXT = f"Reset the {WORD} when a tab closes.\n"


@dataclass
class Tool:
    project: dict[str, str]
    # It must print the notes that it has gathered.
    command: str
    fragments: list[dict[str, str]]


def changeset(front_matter: str, path: str = ".changeset/calm-tabs.md") -> dict[str, str]:
    return {path: f"---\n{front_matter}\n---\n\n{TEXT}"}


def note(text: str, path: str = "notes/tabs-0123456789abcdef.yaml") -> dict[str, str]:
    return {f"releasenotes/{path}": text}


def ansible_note(text: str, path: str = "fragments/7-tabs.yml") -> dict[str, str]:
    return {f"changelogs/{path}": text}


def change_file(path: str = "change/one-0a1b.json", **keys: object) -> dict[str, str]:
    change = {"type": "patch", "comment": TEXT.strip(), "packageName": "@acme/one", "email": "test@example.com"} | keys
    return {path: json.dumps({key: value for key, value in change.items() if value is not None}, indent="\t")}


(CHANGE,) = change_file().values()
ANTSIBULL = """title: Widget
is_other_project: true
changes_format: combined
changelog_filename_template: ../NEWS.rst
changelog_filename_version_depth: 0
"""
ANTSIBULL_RELEASE = "antsibull-changelog lint && antsibull-changelog release --version 1.0.0 && cat NEWS.rst"
TOWNCRIER_NAMES = [
    *("7.bugfix.md", "0042.bugfix.md", "+x.bugfix.md", "7.feature", "7.doc.2.rst", "fix-1.2.3.removal.txt"),
    *("7.bugfxi.md", "7.Bugfix.md", "7.fix.md", "7-bugfix.md", "bugfix.7.md", "7.md", "bugfix/7.bugfix.md"),
]
OWN_TYPES = """[project]
name = "widget"
[tool.towncrier]
package_dir = "src"
issue_pattern = '\\d+'
section = [{ name = "", path = "" }, { name = "Web", path = "web" }]
type = [{ name = "Added" }, { directory = "mended", name = "Fixes" }]
"""
TOOLS = {
    "towncrier": Tool(
        {"towncrier.toml": '[tool.towncrier]\ndirectory = "changelog.d"\nfilename = "CHANGELOG.md"\n'},
        "towncrier build --draft --version 1.0",
        [
            *({f"changelog.d/{name}": TEXT} for name in TOWNCRIER_NAMES),
            {"changelog/7.bugfix.md": TEXT},
            {"changelog.d/7.bugfix.md": TEXT, "changelog.d/07.bugfix.rst": TEXT},
            {"changelog.d/7.bugfix.md": TEXT, "changelog.d/7.bugfix.1.md": TEXT},
            {"changelog.d/7.bugfix.md": TEXT, "changelog.d/8.misc.md": "", "changelog.d/README.md": "Fragments.\n"},
            {"changelog.d/7.bugfix.md": ""},
            {"changelog.d/7.bugfix.md": " \n\n"},
            {"changelog.d/7.bugfix.md": TEXT, "changelog.d/7.bugfix.md.orig": TEXT},
            {"changelog.d/7.bugfix.md": TEXT, "changelog.d/7.feature.md": TEXT},
            {"changelog.d/+x.bugfix.md": TEXT, "changelog.d/+x.bugfix.rst": TEXT},
        ],
    ),
    "towncrier-own-types": Tool(
        {"pyproject.toml": OWN_TYPES},
        "towncrier build --draft --version 1.0",
        [
            {f"src/widget/{path}": TEXT}
            for path in (
                *("newsfragments/7.added.rst", "web/newsfragments/7.mended.rst", "newsfragments/+x.added.rst"),
                *("newsfragments/7.bugfix.rst", "newsfragments/seven.added.rst", "newsfragments/web/7.added.rst"),
            )
        ],
    ),
    "changesets": Tool(
        {
            ".changeset/config.json": '{"changelog": "@changesets/cli/changelog", "baseBranch": "main"}',
            "package.json": '{"name": "root", "private": true, "workspaces": ["packages/*"]}',
            "package-lock.json": "{}",
            "packages/one/package.json": '{"name": "@acme/one", "version": "1.0.0"}',
            "examples/two/package.json": '{"name": "two", "version": "1.0.0"}',
        },
        "changeset version && cat packages/one/CHANGELOG.md",
        [
            *(
                changeset(f'"@acme/one": {bump}')
                for bump in ("patch", "major", "'minor'", "pacth", "Patch", "", "[patch]")
            ),
            *(
                changeset(f"{name}: patch")
                for name in ("'@acme/one'", "'@acme/oen'", "@acme/one", "one", "two", "root")
            ),
            changeset('"@acme/one": patch\n"@acme/one": minor'),
            changeset("patch"),
            changeset('"@acme/one": patch', "packages/one/.changeset/a.md"),
            changeset('"@acme/one": patch\n"@acme/end": patch')
            | {
                ".changeset/config.json": '{"ignore": ["@acme/end"], "baseBranch": "main"}',
                "packages/end/package.json": '{"name": "@acme/end", "version": "1.0.0"}',
            },
            changeset('{"@acme/one": patch}'),
            changeset('"@acme/one":patch'),
            changeset('# Why\n"@acme/one": patch # small'),
            {".changeset/a.md": f'--- \n"@acme/one": patch\n--- \n{TEXT}'},
            {".changeset/a.md": f'\ufeff---\n"@acme/one": patch\n---\n{TEXT}'},
            {".changeset/a.md": f'<!-- Why -->\n---\n"@acme/one": patch\n---\n{TEXT}'},
            {".changeset/a.md": f'---\n"@acme/one": patch\n----\n{TEXT}'},
            *(
                changeset('"@acme/one": patch', path)
                for path in (".changeset/a.txt", ".changesets/a.md", ".changeset/b/a.md")
            ),
            {".changeset/a.md": f'---\r\n"@acme/one": patch\r\n---\r\n\r\n{TEXT}'},
            {".changeset/a.md": f'\n---\n"@acme/one": patch\n---\n{TEXT}', ".changeset/empty.md": "---\n---\n"},
            {".changeset/a.md": f'---\n"@acme/one": patch\n\n{TEXT}'},
            {".changeset/a.md": TEXT},
            {".changeset/a.md": ""},
        ],
    ),
    "scriv": Tool(
        {"pyproject.toml": '[tool.scriv]\nformat = "md"\n', "changelog.d/README.md": "Fragments.\n"},
        "scriv collect && cat CHANGELOG.md",
        [
            {"changelog.d/20250101_120000_tabs.md": f"<!--\n### Added\n-->\n### Fixed\n\n- {TEXT}"},
            {"changelog.d/tabs.md": f"- {TEXT}"},
            {"changelog.d/tabs.md": f"### Performance\n\n{TEXT}"},
            {"changelog.d/tabs.rst": f".. A comment\n\nFixed\n-----\n\n- {TEXT}"},
            {"changelog.d/tabs.md": f"<!--\n### Fixed\n\n- {TEXT}\n-->\n"},
            {"changelog.d/tabs.rst": f".. Fixed\n.. -----\n..\n.. - {TEXT}"},
            {"changelog.d/tabs.md": "### Fixed\n"},
            {"changelog.d/tabs.md": f"# Fixed\n\n- {TEXT}"},
            {"changelog.d/tabs.markdown": f"- {TEXT}"},
            {"changelog.d/tabs.txt": f"- {TEXT}"},
            {"changelog.d/fixed/tabs.md": f"- {TEXT}"},
        ],
    ),
    "reno": Tool(
        {"releasenotes/notes/.gitkeep": ""},
        "reno lint && reno report",
        [
            note(f"---\nfixes:\n  - |\n    {TEXT}"),
            note(f"prelude: >\n  {TEXT}"),
            note(f"other: {TEXT}"),
            note(f"fixes:\n  - {TEXT}", "notes/tabs.yaml"),
            note(f"fixes:\n  - {TEXT}", "notes/2025/tabs-0123456789abcdef.yaml"),
            note(f"fixes:\n  - {TEXT}", "notes/tabs-0123456789abcdef.yml"),
            note(f"fixes:\n  - {TEXT}", "tabs-0123456789abcdef.yaml"),
            note(f"fixes:\n  - {TEXT}") | note(f"fixes:\n  - {TEXT}", "notes/other-0123456789abcdef.yaml"),
            note(f"fixs:\n  - {TEXT}"),
            note(f"- {TEXT}"),
            note(f"fixes:\n  - tabs: {TEXT}"),
            note(f"fixes:\n  - `tabs` {TEXT}"),
            note(f"fixes:\n  - Undo #12. {TEXT}"),
            note(f"fixes:\n  - {TEXT}fixes:\n  - Add a theme.\n"),
            note(f"fixes:\n  - {TEXT}issues: []\n"),
            note(f"fixes:\n  - {TEXT}issues:\n"),
            note(f"fixes:\n  - {TEXT}  -\n"),
            note(f"fixes:\n  - {TEXT}  - 12\n"),
            note(f"prelude:\n  - {TEXT}"),
            note(f"fixes:\n\t- {TEXT}"),
            note(""),
        ],
    ),
    "antsibull-changelog": Tool(
        {"changelogs/config.yaml": f"{ANTSIBULL}ignore_other_fragment_extensions: true\n"},
        ANTSIBULL_RELEASE,
        [
            ansible_note(f"---\nbugfixes:\n  - tabs - {TEXT}"),
            ansible_note(f"release_summary: {TEXT}"),
            ansible_note(f"minor_changes:\n  - >-\n    {TEXT}trivial:\n  - Tidy up.\n", "fragments/tabs.yaml"),
            ansible_note(f"add object.role:\n  - name: tabs\n    description: {TEXT}"),
            ansible_note(f"bugfixes:\n  - {TEXT}known_issues: []\n"),
            ansible_note(f"bugfixes:\n  - {TEXT}known_issues:\n"),
            ansible_note(f"bugfixes:\n  - {TEXT}", "fragments/tabs.txt"),
            ansible_note(f"bugfixes:\n  - {TEXT}", "fragments/fixes/tabs.yml"),
            ansible_note(f"bugfixes:\n  - {TEXT}", "fragment/tabs.yml"),
            ansible_note(f"bugfixes:\n  - {TEXT}", "tabs.yml"),
            ansible_note(f"bugfixes: {TEXT}"),
            ansible_note(f"bugfix:\n  - {TEXT}"),
            ansible_note(f"bugfixes:\n  - tabs: {TEXT}"),
            ansible_note(f"bugfixes:\n  - ``tabs`` {TEXT}"),
            ansible_note(f"bugfixes:\n  - In ``tabs, {TEXT}"),
            ansible_note(f"release_summary:\n  - {TEXT}"),
            ansible_note(f"- {TEXT}"),
            ansible_note(""),
        ],
    ),
    "antsibull-own-sections": Tool(
        {"changelogs/config.yaml": f"{ANTSIBULL}notesdir: notes\nsections: [[fixes, Fixes]]\n"},
        ANTSIBULL_RELEASE,
        [
            ansible_note(f"fixes:\n  - {TEXT}", "notes/tabs.yml"),
            ansible_note(f"fixes:\n  - {TEXT}", "notes/tabs.txt"),
            ansible_note(f"bugfixes:\n  - {TEXT}", "notes/tabs.yml"),
        ],
    ),
    "beachball": Tool(
        {
            "beachball.config.js": "module.exports = { branch: 'main', fetch: false };\n",
            "package.json": '{"name": "root", "version": "1.0.0", "private": true, "workspaces": ["packages/*"]}',
            "yarn.lock": "",
            "packages/one/package.json": '{"name": "@acme/one", "version": "1.0.0"}',
            "packages/own/package.json": '{"name": "own", "version": "1.0.0", "private": true}',
        },
        "git remote add origin . && git fetch --quiet origin && beachball bump && cat packages/one/CHANGELOG.md",
        [
            *(change_file(type=name) for name in ("patch", "major", "prerelease", "pacth", "Patch", None)),
            *(change_file(packageName=name) for name in ("@acme/oen", "one", "own", "root", None)),
            *(change_file(dependentChangeType=name) for name in ("none", "nnoe")),
            change_file(comment=""),
            change_file(email=None, issue=7),
            change_file("changes/one.json"),
            change_file("change/one/one.json"),
            {"change/all.json": f'{{"changes": [{CHANGE}]}}'},
            {"change/all.json": f'{{"changes": [{CHANGE.replace("patch", "pacth")}]}}'},
            {"change/one.json": CHANGE.replace('"\n}', '",\n}')},
            {"change/one.json": CHANGE.replace('"patch"', "'patch'")},
            {"change/one.json": CHANGE.replace("\n", "\r\n")},
            {"change/one.json": ""},
        ],
    ),
}


def run(command: str, folder: Path) -> subprocess.CompletedProcess[str]:
    identity = {
        f"GIT_{role}_{key}": "test@example.com" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")
    }
    return subprocess.run(
        command, shell=True, cwd=folder, env=os.environ | identity, capture_output=True, text=True, check=False
    )


@pytest.mark.parametrize(
    ("tool", "fragments"),
    [
        pytest.param(tool, it, id=f"{name}-{index}")
        for name, tool in TOOLS.items()
        for index, it in enumerate(tool.fragments)
    ],
)
def test_changelint_fails_just_the_fragments_that_the_tool_loses(
    tool: Tool, fragments: dict[str, str], tmp_path: Path
) -> None:
    for path, text in (tool.project | fragments).items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(text.encode())
    run(
        "git init --quiet --initial-branch main && git add --all && git commit --quiet --message Add", tmp_path
    ).check_returncode()

    ours = run('"$CHANGELINT" check --format concise', tmp_path)
    theirs = run(tool.command, tmp_path)

    assert theirs.returncode != 127, theirs.stderr
    is_taken = theirs.returncode == 0 and WORD in theirs.stdout
    assert ours.returncode == (0 if is_taken else 1), (fragments, ours, theirs)


@pytest.mark.parametrize("name", TOOLS)
def test_the_tool_takes_the_fragment_that_is_made_from_a_title(name: str, tmp_path: Path) -> None:
    for path, text in TOOLS[name].project.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(text.encode())
    commit = "git add --all && git commit --quiet --message Add"
    run(f"git init --quiet --initial-branch main && {commit}", tmp_path).check_returncode()
    (tmp_path / ("packages/one" if name in ("changesets", "beachball") else "") / "timer.c").write_text("int timer;\n")

    title = f'fix: reset the {WORD} in "tabs: all" # of them'
    ours = run(
        f"\"$CHANGELINT\" check --since main --pr 7 --require-entry --title '{title}' --fix --unsafe-fixes", tmp_path
    )
    theirs = run(f"{commit} && {TOOLS[name].command}", tmp_path)

    assert ours.returncode == 0, ours
    assert f"Reset the {WORD}" in theirs.stdout and "# of them" in theirs.stdout, theirs
