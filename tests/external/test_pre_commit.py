"""docs/pre-commit.md, with real git and the real pre-commit, which installs the hooks from a release."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pytest
from release import Release
from support import BAD, CHANGELOG, DEFAULT_HOOK, GOOD, TAG, Shell, set_up_hook, snippets

PAGE = "pre-commit.md"
COMMIT = "git commit --message Change"
Use = Callable[[str], None]


@pytest.fixture(scope="module")
def store(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Where pre-commit keeps what it installs, so that it installs once."""
    return tmp_path_factory.mktemp("pre-commit")


@pytest.fixture
def use(project: Shell, release: Release, store: Path) -> Use:
    """Sets the project up as the page does, with the given hook."""
    project.environment["PRE_COMMIT_HOME"] = str(store)
    return partial(set_up_hook, project, release.address, TAG)


def test_a_bad_commit_is_refused_and_a_good_one_goes_in(project: Shell, use: Use) -> None:
    use(DEFAULT_HOOK)
    project.stage_entry(BAD)
    said = project.run(COMMIT, status=1)
    assert "CHANGELOG.md:5:" in said and "`recieve`" in said and "mesage" not in said
    project.stage_entry(GOOD)
    assert "Passed" in project.run(COMMIT)
    assert GOOD in project.run("git show HEAD:CHANGELOG.md")


@pytest.mark.parametrize("how", ["--all", "CHANGELOG.md"])
def test_a_commit_with_an_index_of_its_own_is_checked(project: Shell, use: Use, how: str) -> None:
    use(DEFAULT_HOOK)
    project.stage_entry(BAD)
    assert "`recieve`" in project.run(f"git reset; {COMMIT} {how}", status=1)


def test_a_renamed_changelog_brings_nothing_new(project: Shell, use: Use) -> None:
    use(DEFAULT_HOOK)
    assert "Passed" in project.run(f"git mv CHANGELOG.md HISTORY.md; {COMMIT}")


def test_the_whole_file_hook_reports_old_faults(project: Shell, use: Use) -> None:
    use("      - id: changelint\n")
    project.stage_entry(GOOD)
    assert "`mesage`" in project.run(COMMIT, status=1)
    project.write("CHANGELOG.md", project.read("CHANGELOG.md").replace("mesage", "message"))
    assert "Passed" in project.run(f"{COMMIT} --all")


@pytest.mark.parametrize("only_new", [False, True])
def test_the_fix_hook_mends_the_file_and_stops_the_commit(project: Shell, use: Use, only_new: bool) -> None:
    old = CHANGELOG.replace("mesage", "message") + "\n###Removed\n\n- Drop a flag (#9)\n"
    project.write("CHANGELOG.md", old)
    project.run(f"{COMMIT} --all")
    use(snippets(PAGE, "Fixing only what is new")[0] if only_new else "      - id: changelint-fix\n")
    project.write("CHANGELOG.md", old.replace("- ", f"###Fixed\n\n{GOOD}\n- ", 1))
    project.run("git add CHANGELOG.md")
    assert "files were modified by this hook" in project.run(COMMIT, status=1)
    project.run(f"{COMMIT} --all")
    committed = project.run("git show HEAD:CHANGELOG.md")
    assert "### Fixed" in committed
    assert ("###Removed" in committed) == only_new


def test_a_range_of_commits(project: Shell, use: Use) -> None:
    use(DEFAULT_HOOK)
    project.stage_entry(BAD)
    project.run(f"{COMMIT} --no-verify; pre-commit run --all-files")
    said = project.run(snippets(PAGE, "Checking a range of commits")[0], status=1)
    assert "`recieve`" in said and "mesage" not in said


def test_a_push(project: Shell, use: Use) -> None:
    use(DEFAULT_HOOK)
    project.run("git init --bare ../remote; git push ../remote HEAD; pre-commit install --hook-type pre-push")
    project.stage_entry(BAD)
    said = project.run(f"{COMMIT} --no-verify; git push ../remote HEAD", status=1)
    assert "`recieve`" in said and "mesage" not in said


@pytest.mark.parametrize("entry", ["- Stop the timer", "- Stop the timer (#XXXX)"])
def test_an_entry_can_wait_for_its_number(installed: Shell, use: Use, entry: str) -> None:
    hook, fill_in = snippets(PAGE, "Committing before the pull request has a number")
    use(hook)
    installed.stage_entry(entry)
    installed.run(COMMIT)
    assert "pr-link-" in installed.run("changelint check --since origin/main", status=1)
    installed.run(fill_in)
    assert GOOD in installed.read("CHANGELOG.md")


def test_an_entry_is_required_although_no_changelog_changed(project: Shell, use: Use) -> None:
    use(snippets(PAGE, "Requiring an entry")[0])
    project.write("timer.c", "int timer;\n")
    assert "entry-required" in project.run(f"git add --all; {COMMIT}", status=1)
    project.stage_entry(GOOD)
    project.run(COMMIT)


@pytest.mark.parametrize("hook", ["changelint", "changelint-new", "changelint-fix"])
def test_a_fragment_in_a_folder_of_the_project_s_choosing(project: Shell, use: Use, hook: str) -> None:
    project.write("towncrier.toml", "[tool.towncrier]\ndirectory = 'upcoming'\n")
    use(f"      - id: {hook}\n")
    project.write("upcoming/7.bugfxi.md", "Stop the timer.\n")
    assert "7.bugfxi.md" in project.run(f"git add --all; {COMMIT}", status=1)
    project.run(f"git mv upcoming/7.bugfxi.md upcoming/7.bugfix.md; {COMMIT}")


def test_another_file_name(project: Shell, use: Use) -> None:
    use(snippets(PAGE, "Other file names")[0])
    project.write("docs/whats-new.md", f"## 1.0.0\n\n{BAD}\n")
    assert "docs/whats-new.md:3:" in project.run(f"git add --all; {COMMIT}", status=1)


def test_a_plain_git_hook_reads_the_index(installed: Shell) -> None:
    installed.write(".git/hooks/pre-commit", snippets(PAGE, "Without pre-commit")[0])
    installed.run("chmod +x .git/hooks/pre-commit")
    installed.stage_entry(BAD)
    installed.write("CHANGELOG.md", installed.read("CHANGELOG.md").replace(BAD, GOOD))
    assert "`recieve`" in installed.run(COMMIT, status=1)
    installed.stage_entry(GOOD)
    installed.write("CHANGELOG.md", installed.read("CHANGELOG.md").replace(GOOD, BAD))
    installed.run(COMMIT)
    installed.write("timer.c", "int timer;\n")
    installed.run(f"git add timer.c; {COMMIT}")


def test_the_hook_runs_only_at_the_stages_that_have_a_change_to_check(project: Shell, use: Use) -> None:
    use(f"{DEFAULT_HOOK}        args: [--require-entry]\n")
    project.run("pre-commit install --hook-type post-checkout --hook-type post-commit --hook-type commit-msg")
    project.stage_entry(GOOD)
    assert project.run(COMMIT).count("changelint") == 1
    project.write("timer.c", "int timer;\n")
    project.run(f"git switch --create other; git add --all; {COMMIT} --no-verify")
    assert "changelint" not in project.run("git switch -; git switch other; git worktree add ../second")
