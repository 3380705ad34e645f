"""The workflows, the action's manifest and docs/ci.md."""

import json
from xml.etree import ElementTree

import pytest
import yaml
from support import BAD, GOOD, ROOT, Shell, read_yaml, snippets

PAGE = "ci.md"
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


@pytest.mark.parametrize("heading", ["GitHub Actions", "Requiring an entry", "Code scanning"])
def test_the_workflows_of_the_page(project: Shell, heading: str) -> None:
    workflow = snippets(PAGE, heading)[0]
    assert "OWNER/changelint@v0.1.0" in workflow
    # actionlint knows the inputs of a local action only.
    project.write("action.yml", (ROOT / "action.yml").read_text())
    project.write(".github/workflows/changelog.yml", workflow.replace("OWNER/changelint@v0.1.0", "./"))
    project.run("actionlint")


def test_the_exemptions(installed: Shell) -> None:
    installed.write("changelint.toml", snippets(PAGE, "Requiring an entry")[1])
    installed.write("timer.c", "int timer;\n")
    installed.run(f"git add --all; {COMMIT}")
    check = "changelint check --since origin/main --require-entry"
    installed.run(check, status=1)
    installed.run(f"{check} --label 'no changelog'; {check} --author 'dependabot[bot]'")


@pytest.mark.parametrize("base", ["CI_MERGE_REQUEST_DIFF_BASE_SHA", "CI_MERGE_REQUEST_TARGET_BRANCH_SHA"])
@pytest.mark.parametrize(("entry", "rules"), [(GOOD, []), (BAD, ["typo"])])
def test_the_gitlab_job(installed: Shell, base: str, entry: str, rules: list[str]) -> None:
    (pipeline,) = snippets(PAGE, "GitLab CI")
    installed.write(".gitlab-ci.yml", pipeline)
    installed.run("check-jsonschema --builtin-schema vendor.gitlab-ci .gitlab-ci.yml")
    job = yaml.safe_load(pipeline)["changelog"]
    installed.environment[base] = installed.run("git rev-parse HEAD").strip()
    installed.stage_entry(entry)
    installed.run(COMMIT)
    installed.run("\n".join(job["script"]), status=1 if rules else 0)
    report = json.loads(installed.read(job["artifacts"]["reports"]["codequality"]))
    assert [issue["check_name"] for issue in report] == rules


def test_another_service(installed: Shell) -> None:
    installed.stage_entry(BAD)
    installed.run(COMMIT)
    installed.run(snippets(PAGE, "Other services")[0], status=1)
    (failure,) = ElementTree.fromstring(installed.read("changelint.xml")).iter("failure")
    assert "`recieve`" in (failure.text or "")
