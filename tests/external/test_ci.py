"""The workflows, the action's manifest and docs/ci.md."""

import json
from typing import Any
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
import yaml
from release import Release
from support import ADDRESS, BAD, GOOD, ROOT, TAG, VERSION, Shell, read_yaml, snippets

PAGE = "ci.md"
ACTION = f"{urlsplit(ADDRESS).path[1:]}@{TAG}"
COMMIT = "git commit --message Change"


def test_the_workflows_and_the_manifests(source: Shell) -> None:
    source.run("actionlint")
    source.run("check-jsonschema --builtin-schema vendor.github-actions action.yml")
    source.run("pre-commit validate-manifest .pre-commit-hooks.yaml", PRE_COMMIT_HOME=str(source.folder / "target"))


def test_the_steps_of_the_action(project: Shell) -> None:
    """actionlint does not read an action's steps, so they are given to it as a workflow's."""
    action = read_yaml("action.yml")
    steps = action["runs"]["steps"]
    assert not [step for step in steps if "${{" in step.get("run", "")]
    workflow = {
        "on": {"workflow_call": {"inputs": {name: {"type": "string"} for name in action["inputs"]}}},
        "jobs": {"action": {"runs-on": "ubuntu-latest", "steps": steps}},
    }
    project.write(".github/workflows/action.yml", yaml.safe_dump(workflow))
    project.run("actionlint")


def test_the_page_lists_every_input() -> None:
    table = (ROOT / "docs" / PAGE).read_text().split("### Inputs")[1].split("###")[0]
    listed = [row.split("`")[1] for row in table.splitlines() if row.startswith("| `")]
    assert listed == list(read_yaml("action.yml")["inputs"])


@pytest.mark.parametrize(
    "heading",
    [
        "GitHub Actions",
        "Suggestions",
        "Suggestions on forks",
        "Requiring an entry",
        "Notes in the description",
        "Checking a release",
        "Code scanning",
    ],
)
def test_the_workflows_of_the_page(project: Shell, heading: str) -> None:
    workflow = snippets(PAGE, heading)[0]
    assert ACTION in workflow
    # actionlint knows the inputs of a local action only.
    project.write("action.yml", (ROOT / "action.yml").read_text())
    project.write(".github/workflows/changelog.yml", workflow.replace(ACTION, "./"))
    project.run("actionlint")


def test_the_scan_may_upload_in_a_private_repository() -> None:
    permissions = yaml.safe_load(snippets(PAGE, "Code scanning")[0])["permissions"]
    assert permissions == {"actions": "read", "contents": "read", "security-events": "write"}


def test_the_docs_follow_a_new_address_and_version(source: Shell, project: Shell) -> None:
    project.run('git -C "$SOURCE" archive HEAD | tar -x', SOURCE=str(source.folder))
    manifest = project.read("Cargo.toml").replace(ADDRESS, "https://github.com/acme/lint")
    project.write("Cargo.toml", manifest.replace(f'version = "{VERSION}"', 'version = "7.8.9"', 1))
    project.run("integrations/release/update-docs")
    pages = "".join(project.read(f"docs/{page}.md") for page in ("installing", "ci", "pre-commit", "editors"))
    assert "uses: acme/lint@v7.8.9" in pages and urlsplit(ADDRESS).path not in pages and VERSION not in pages


def test_the_exemptions(installed: Shell) -> None:
    installed.write("changelint.toml", snippets(PAGE, "Requiring an entry")[1])
    installed.write("timer.c", "int timer;\n")
    installed.run(f"git add --all; {COMMIT}")
    check = "changelint check --since origin/main --require-entry"
    installed.run(check, status=1)
    installed.run(f"{check} --label 'no changelog'; {check} --author 'dependabot[bot]'")


def gitlab_job(project: Shell, release: Release, name: str = "changelog") -> Any:
    """The job, and all its commands as one script. This machine has the programs that it takes from Alpine."""
    pipeline = "".join(
        snippets(PAGE, it)[0] for it in ("GitLab CI", "Notes in a merge request", "Suggestions with reviewdog")
    )
    project.write(".gitlab-ci.yml", pipeline)
    project.run("check-jsonschema --builtin-schema vendor.gitlab-ci .gitlab-ci.yml")
    jobs = yaml.safe_load(release.localise(pipeline))
    job = jobs.get(jobs[name].get("extends"), {}) | jobs[name]
    job["commands"] = "\n".join(["apk() { :; }", *job["before_script"], *job["script"]])
    project.environment |= job["variables"] | {"TMPDIR": str(project.folder.parent)}
    return job


def reported(project: Shell, job: Any) -> list[str]:
    return [issue["check_name"] for issue in json.loads(project.read(job["artifacts"]["reports"]["codequality"]))]


@pytest.mark.parametrize("base", ["CI_MERGE_REQUEST_DIFF_BASE_SHA", "CI_MERGE_REQUEST_TARGET_BRANCH_SHA"])
@pytest.mark.parametrize(("entry", "rules"), [(GOOD, []), (BAD, ["typo"])])
def test_the_gitlab_job(project: Shell, release: Release, base: str, entry: str, rules: list[str]) -> None:
    job = gitlab_job(project, release)
    project.environment[base] = project.run("git rev-parse HEAD").strip()
    project.stage_entry(entry)
    project.run(COMMIT)
    project.run(job["commands"], status=1 if rules else 0)
    assert reported(project, job) == rules


def test_the_gitlab_job_leaves_a_report_on_the_default_branch(project: Shell, release: Release) -> None:
    """A merge request shows its report only if the target branch has one to compare with."""
    job = gitlab_job(project, release)
    assert {"if": "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH"} in job["rules"]
    project.run(job["commands"])
    assert reported(project, job) == []


def test_the_gitlab_job_stops_at_a_bad_download(project: Shell, release: Release) -> None:
    job = gitlab_job(project, release)
    with release.changed("*.tar.gz", b"Not what was released"):
        assert "FAILED" in project.run(job["commands"], status=1)


def test_the_gitlab_job_for_notes(project: Shell, release: Release) -> None:
    commands = gitlab_job(project, release, "release-note")["commands"]

    def run(note: str, status: int, is_cut: str = "false") -> str:
        description = f"Mend $(touch ran)\n\n```release-note\n{note}"
        variables = {"CI_MERGE_REQUEST_DESCRIPTION": description, "CI_MERGE_REQUEST_DESCRIPTION_IS_TRUNCATED": is_cut}
        return project.run(commands, status, **variables)

    assert "2,700" not in run("Stop the timer\n```", 0)
    assert "`teh`" in run("Stop teh timer\n```", 1)
    assert "2,700" in run("Stop the", 1, is_cut="true")
    assert not (project.folder / "ran").exists()


def test_the_gitlab_job_for_suggestions(project: Shell, release: Release) -> None:
    """reviewdog itself is not installed, so this reads what it would be given."""
    commands = gitlab_job(project, release, "suggest")["commands"]
    project.environment["CI_MERGE_REQUEST_DIFF_BASE_SHA"] = project.run("git rev-parse HEAD").strip()
    project.stage_entry("- Stop the timer")
    project.run(COMMIT)
    variables = {"CI_MERGE_REQUEST_IID": "42"}
    project.run("reviewdog() { cat >../given; }\n" + commands, 0, **variables)
    lines = {"start": {"line": 5}, "end": {"line": 5}}
    assert json.loads(project.read("../given"))["suggestions"] == [{"range": lines, "text": GOOD}]


def test_another_service(installed: Shell) -> None:
    installed.stage_entry(BAD)
    installed.run(COMMIT)
    installed.run(snippets(PAGE, "Other services")[0], status=1)
    (failure,) = ElementTree.fromstring(installed.read("changelint.xml")).iter("failure")
    assert "`recieve`" in (failure.text or "")
