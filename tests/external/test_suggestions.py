"""The action's input `suggest`, against a stand-in for GitHub's API."""

import json
import os
import re
import time
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import Any

import pytest
import yaml
from github import FORK, HEAD, NUMBER, TOKEN, Answer, GitHub, serve
from support import BAD, CHANGELOG, GOOD, ROOT, Shell, read_yaml, snippets

ACTION = read_yaml("action.yml")
STEP = ACTION["runs"]["steps"][-1]
MERGE = f"refs/pull/{NUMBER}/merge"
MENDED = BAD.replace("recieve", "receive")
NOT_UPDATED = "::notice title=changelint::the suggestions were not updated"


@pytest.fixture
def github(installed: Shell) -> Iterator[GitHub]:
    installed.run(f"git branch --move main; git update-ref {HEAD} main; git config uploadpack.allowAnySHA1InWant true")
    with serve(installed) as served:
        yield served
    assert served.faults == []


def with_entries(*entries: str, changelog: str = CHANGELOG) -> str:
    return changelog.replace("- ", "\n".join([*entries, "- "]), 1)


def commit(github: GitHub, reference: str, files: dict[str, str]) -> None:
    github.git(f"switch --detach {reference}")
    for path, text in files.items():
        github.origin.write(path, text)
    github.origin.run(f"git add --all; git commit --message Change; git update-ref {reference} HEAD")


def push(github: GitHub, *entries: str) -> None:
    commit(github, HEAD, {"CHANGELOG.md": with_entries(*entries), "timer.c": "int timer;\n"})


def run_action(github: GitHub, status: int, event: Any = None, **inputs: str) -> str:
    """The action's last step, in a new shallow checkout. Without an `event` it is the pull request's own."""
    name, reference = ("workflow_run", "refs/heads/main") if event else ("pull_request", MERGE)
    if not event:
        github.origin.run(f"git switch --detach main; git merge --no-ff {HEAD}; git update-ref {MERGE} HEAD")
    event = event or {"pull_request": github.pull_request()}
    runner = github.origin.folder.parent / f"job-{time.monotonic_ns()}"
    job = Shell(runner / "work", github.origin.environment)
    job.write("../event.json", json.dumps(event))
    job.run(f"git init; git remote add origin file://{github.origin.folder}; git fetch --depth=1 origin {reference}")
    job.run("git checkout FETCH_HEAD")
    given = {name: it["default"] for name, it in ACTION["inputs"].items()} | {"suggest": "true", "token": TOKEN}
    context: Any = {
        "github": {"event": event},
        "inputs": given | {key.replace("_", "-"): it for key, it in inputs.items()},
    }

    def evaluate(expression: str) -> str:
        return str(reduce(lambda value, key: (value or {}).get(key), expression[4:-3].split("."), context) or "")

    return Shell(job.folder / context["inputs"]["working-directory"], job.environment).run(
        STEP["run"],
        status,
        **{variable: evaluate(expression) for variable, expression in STEP["env"].items()},
        GITHUB_ACTION_PATH=str(ROOT),
        GITHUB_API_URL=github.url,
        GITHUB_EVENT_NAME=name,
        GITHUB_EVENT_PATH=str(runner / "event.json"),
        GITHUB_REF=reference,
        GITHUB_REPOSITORY="acme/widget",
        GITHUB_SERVER_URL=github.url,
        GITHUB_SHA=github.git(f"rev-parse {reference}"),
        GITHUB_STEP_SUMMARY=str(runner / "summary.md"),
        RUNNER_TEMP=str(runner),
    )


def suggested(comment: Any) -> list[str]:
    """The lines in its fence, which the first run of as many backticks closes."""
    (found,) = re.finditer(r"(?ms)^(`{3,})suggestion\n(.*?)^ {0,3}\1`*$", comment["body"])
    assert found.end() == len(comment["body"])
    return found[2].splitlines()


def click_all(github: GitHub) -> None:
    """Commits the suggestions, which makes their comments outdated."""
    files = {it["path"]: github.git(f"show {HEAD}:{it['path']}").split("\n") for it in github.comments}
    for comment in sorted(github.comments, key=lambda it: -it["line"]):
        files[comment["path"]][comment.get("start_line", comment["line"]) - 1 : comment["line"]] = suggested(comment)
        comment["line"] = None
    commit(github, HEAD, {path: "\n".join(lines) + "\n" for path, lines in files.items()})


def finished_run(github: GitHub, **changed: Any) -> Any:
    """The event of the second workflow. For a fork, it lists no pull request."""
    run = {"event": "pull_request", "head_sha": github.git(f"rev-parse {HEAD}"), "head_branch": "a topic&"}
    return {"workflow_run": run | {"head_repository": FORK, "pull_requests": []} | changed}


def test_the_suggestions_make_the_change_pass_and_then_go(github: GitHub) -> None:
    push(github, "- Stop teh timer", "- Show the open tabs (#42)", BAD, BAD)
    # The lines of the trial merge are then not those of the head.
    commit(github, "refs/heads/main", {"CHANGELOG.md": CHANGELOG.replace("# Changelog\n", "# Changelog\n\nRead on.\n")})
    assert "::notice title=changelint::" not in run_action(github, 1)
    assert github.reviews == 1 and [suggested(it) for it in github.comments] == [[GOOD], [MENDED]]
    assert "`teh`" in github.comments[0]["body"] and "cites no pull request" in github.comments[0]["body"]
    click_all(github)
    run_action(github, 0)
    assert (github.reviews, github.comments) == (1, [])


def test_the_readme_shows_a_real_comment(github: GitHub) -> None:
    push(github, "- Stop teh timer")
    run_action(github, 1)
    reasons = [line for line in github.comments[0]["body"].splitlines() if line.endswith("`)")]
    readme = (ROOT / "README.md").read_text()
    assert reasons and all(f"> {line}\n" in readme for line in [*reasons, "-- Stop teh timer", f"+{GOOD}"])


def test_a_second_run_posts_nothing_twice(github: GitHub) -> None:
    push(github, BAD)
    run_action(github, 1)
    first = json.dumps(github.comments)
    run_action(github, 1)
    assert (github.reviews, json.dumps(github.comments)) == (1, first) and len(github.comments) == 1


@pytest.mark.parametrize("user", [None, {"login": "hubot", "type": "User"}])
def test_only_its_own_stale_comments_are_removed(github: GitHub, user: dict[str, str] | None) -> None:
    github.user = user
    push(github, BAD)
    run_action(github, 1)
    (stale,) = github.comments
    person = {"login": "octocat", "type": "User"}
    answered = github.add_comment(body=stale["body"])
    kept = [
        answered,
        github.add_comment(body="No, that is meant.", in_reply_to_id=answered["id"], user=person),
        github.add_comment(body=stale["body"], user=person),
        github.add_comment(body="A remark by another tool."),
    ]
    push(github, "- Stop teh timer (#42)")
    run_action(github, 1)
    assert github.comments[:-1] == kept and suggested(github.comments[-1]) == [GOOD]


def test_a_step_for_other_paths_leaves_the_comments(github: GitHub) -> None:
    commit(github, "refs/heads/main", {"app/CHANGELOG.md": CHANGELOG})
    push(github, BAD)
    run_action(github, 1)
    run_action(github, 0, paths="app")
    assert len(github.comments) == 1


def test_a_line_outside_the_diff_gets_no_suggestion(github: GitHub) -> None:
    push(github, BAD)
    assert "`mesage`" in run_action(github, 1, only_new="false")
    assert [suggested(it) for it in github.comments] == [[MENDED]]


def test_a_move_is_suggested_whole_or_not_at_all(github: GitHub) -> None:
    released = CHANGELOG.replace("## Unreleased\n", "## Unreleased\n\n## 1.1.0\n")
    commit(github, "refs/heads/main", {"CHANGELOG.md": released})
    github.git(f"update-ref {HEAD} main")
    commit(github, HEAD, {"CHANGELOG.md": released.replace("(#13)\n", f"(#13)\n{GOOD}\n"), "timer.c": ""})
    assert "entry-in-released-version" in run_action(github, 1)
    assert github.comments == []
    commit(github, HEAD, {"CHANGELOG.md": with_entries(GOOD, changelog=released)})
    run_action(github, 1)
    click_all(github)
    run_action(github, 0)
    assert f"## Unreleased\n\n{GOOD}\n\n## 1.1.0\n\n- Keep" in github.git(f"show {HEAD}:CHANGELOG.md")


def test_an_entry_closes_no_fence_and_notifies_nobody(github: GitHub) -> None:
    rule = '[[rule]]\nname = "echo"\n[[rule.check]]\non = "entry"\nforbid = { field = "text", pattern = "@" }\n'
    rule += 'severity = "note"\nmessage = "{text} <b>#7</b>"\n'
    entry = "- Tell @hubot of teh ```` fence ```` in $(touch ran)\n  ```\n  @everyone\n  ```"
    commit(github, HEAD, {"changelint.toml": rule, "CHANGELOG.md": with_entries(entry.replace(")", ") (#42)"))})
    run_action(github, 1)
    (comment,) = github.comments
    assert suggested(comment) == ["- Tell @hubot of the ```` fence ```` in $(touch ran) (#42)"]
    reasons = comment["body"].split("`````suggestion")[0]
    assert "hubot" in reasons and not re.search(r"@\w|(?<!&)#\w|(?<!\\)<b", reasons)


def test_without_the_right_to_write_one_line_says_so(github: GitHub) -> None:
    github.can_write = False
    push(github, BAD)
    said = run_action(github, 1)
    (line,) = (line for line in said.splitlines() if not line.startswith("::error file="))
    assert line.startswith(NOT_UPDATED) and "`pull-requests: write`" in line and MENDED in said
    assert NOT_UPDATED in run_action(github, 0, fail_on="never")


def test_a_failure_to_post_never_changes_the_verdict(github: GitHub) -> None:
    push(github, BAD)
    github.refusals["POST"] = [(502, {}, {})]
    assert "GitHub answered 502" in run_action(github, 0, fail_on="never")
    github.refusals["GET"] = [(200, {"head": {"sha": "1" * 40}}, {})]
    assert "newer commit" in run_action(github, 1)
    assert github.comments == []


def test_a_check_that_failed_removes_nothing(github: GitHub) -> None:
    push(github, BAD)
    run_action(github, 1)
    commit(github, HEAD, {"changelint.toml": "select ="})
    run_action(github, 2)
    assert len(github.comments) == 1


@pytest.mark.parametrize("by_reset", [False, True])
def test_it_waits_as_long_as_a_rate_limit_says(github: GitHub, tmp_path: Path, by_reset: bool) -> None:
    github.origin.write("../bin/sleep", f'#!/bin/sh\necho "$1" >>{tmp_path}/slept\n')
    os.chmod(tmp_path / "bin/sleep", 0o755)
    github.origin.add_to_path(tmp_path / "bin")

    def limit(seconds: int) -> Answer:
        reset = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + seconds)}
        return (403, {}, reset) if by_reset else (429, {}, {"Retry-After": str(seconds)})

    push(github, BAD)
    github.refusals["POST"] = [limit(3000)]
    assert "rate limit" in run_action(github, 1)
    github.refusals["POST"] = [limit(100)]
    run_action(github, 1)
    assert github.reviews == 1 and int((tmp_path / "slept").read_text()) in (range(40, 102) if by_reset else [100])


def test_it_reads_every_page(github: GitHub) -> None:
    github.page_size = 2
    for _ in range(5):
        github.add_comment(body="A remark by another tool.")
    commit(github, HEAD, {f"A{number}.c": "int timer;\n" for number in range(5)})
    push(github, BAD)
    run_action(github, 1)
    run_action(github, 1)
    assert github.reviews == 1 and suggested(github.comments[5]) == [MENDED]


def test_the_token_follows_no_link_to_another_server(github: GitHub) -> None:
    push(github, BAD)
    elsewhere = {"Link": f'<{github.url.replace("127.0.0.1", "localhost")}/user>; rel="next"'}
    github.refusals["GET"] = [(200, github.pull_request(), {}), (200, [], elsewhere)]
    assert "another server" in run_action(github, 1)


def test_the_second_workflow_suggests_on_a_fork_and_fails_nothing(github: GitHub) -> None:
    (step,) = (
        it for it in yaml.safe_load(snippets("ci.md", "Suggestions on forks")[0])["jobs"]["suggest"]["steps"][1:]
    )
    inputs = {name: json.dumps(value) for name, value in step["with"].items()}
    push(github, "- Stop the timer")
    commit(github, "refs/heads/main", {"README.md": "Widget\n"})
    assert "::error" not in run_action(github, 0, finished_run(github), **inputs)
    assert [suggested(it) for it in github.comments] == [[GOOD]]
    click_all(github)
    run_action(github, 0, finished_run(github), **inputs)
    assert github.comments == []


@pytest.mark.parametrize(
    "changed", [{"head_sha": "1" * 40}, {"head_repository": FORK | {"id": 8}}, {"event": "push"}, {"head_branch": "b"}]
)
def test_the_second_workflow_needs_the_very_pull_request(github: GitHub, changed: Any) -> None:
    push(github, BAD)
    event = finished_run(github, pull_requests=[{"number": NUMBER}], **changed)
    assert "nothing to suggest" in run_action(github, 0, event)
    assert github.comments == []


def test_the_second_workflow_obeys_no_git_settings_of_the_fork(github: GitHub, tmp_path: Path) -> None:
    commit(github, "refs/heads/main", {"app/CHANGELOG.md": CHANGELOG})
    github.git(f"update-ref {HEAD} main")
    settings = f'[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\nfsmonitor = "touch {tmp_path}/ran"\n'
    disguise = {"app/HEAD": "ref: refs/heads/main\n", "app/config": settings, "app/objects/a": "", "app/refs/a": ""}
    commit(github, HEAD, disguise | {"app/CHANGELOG.md": with_entries(BAD)})
    run_action(github, 0, finished_run(github), working_directory="app")
    assert [it["path"] for it in github.comments] == ["app/CHANGELOG.md"] and not (tmp_path / "ran").exists()
