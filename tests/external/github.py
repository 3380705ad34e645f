"""A stand-in for GitHub's API on 127.0.0.1, for one pull request. It holds every request to GitHub's OpenAPI description."""

import json
import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from openapi_schema_validator import OAS30Validator
from support import Shell

NUMBER = 42
TOKEN = "the-token-of-the-job"
BOT = {"login": "github-actions[bot]", "type": "Bot"}
FORK = {"id": 7, "owner": {"login": "octocat"}}
HEAD = f"refs/pull/{NUMBER}/head"
# The status, the body and the headers.
Answer = tuple[int, Any, dict[str, str]]
FORBIDDEN: Answer = (403, {"message": "Resource not accessible by integration"}, {})


@cache
def description() -> Any:
    package = Path(os.environ["TOOLS"], "openapi/node_modules/@octokit/openapi")
    return json.loads((package / "generated/api.github.com.deref.json").read_text())["paths"]


def assert_described(value: Any, schema: Any) -> None:
    """An answer has only the keys that the action needs, but no key that GitHub's lacks."""
    if isinstance(value, list):
        for element in value:
            assert_described(element, schema["items"])
    elif isinstance(value, dict):
        for key, inner in value.items():
            assert_described(inner, schema.get("oneOf", [schema])[0]["properties"][key])


@dataclass
class GitHub:
    origin: Shell
    url: str = ""
    title: str = "Stop the timer"
    # The account of a personal token. A job's token has none.
    user: dict[str, str] | None = None
    can_write: bool = True
    page_size: int = 100
    comments: list[Any] = field(default_factory=list)
    reviews: int = 0
    # By method, what to answer before it works again.
    refusals: dict[str, list[Answer]] = field(default_factory=dict)
    # What was wrong with any request.
    faults: list[str] = field(default_factory=list)

    def git(self, arguments: str) -> str:
        return self.origin.run(f"git {arguments}").strip()

    def pull_request(self) -> Any:
        return {
            "number": NUMBER,
            "title": self.title,
            "body": None,
            "user": {"login": "octocat"},
            "labels": [],
            "base": {"sha": self.git("rev-parse main")},
            "head": {"sha": self.git(f"rev-parse {HEAD}"), "repo": FORK},
        }

    def files(self) -> list[Any]:
        def file(name: str) -> Any:
            hunks = re.search(r"(?ms)^@@ .*", self.git(f"diff main...{HEAD} -- '{name}'"))
            return {"filename": name} | ({"patch": hunks[0]} if hunks else {})

        return [file(name) for name in self.git(f"diff --name-only main...{HEAD}").splitlines()]

    def is_in_one_hunk(self, comment: Any) -> bool:
        patches = [file.get("patch", "") for file in self.files() if file["filename"] == comment["path"]]
        hunks = re.findall(r"(?m)^@@ \S+ \+(\d+)(?:,(\d+))? @@", "".join(patches))
        lines = [range(int(first), int(first) + int(count or 1)) for first, count in hunks]
        first, last = comment.get("start_line", comment["line"]), comment["line"]
        return first <= last and any(first in hunk and last in hunk for hunk in lines)

    def add_comment(self, **comment: Any) -> Any:
        number = max((it["id"] for it in self.comments), default=0) + 1
        self.comments.append({"id": number, "path": "CHANGELOG.md", "line": 1, "user": self.user or BOT} | comment)
        return self.comments[-1]

    def page(self, elements: list[Any], path: str, query: dict[str, str]) -> Answer:
        size, number = min(int(query.get("per_page", 30)), self.page_size), int(query.get("page", 1))
        following = f"<{self.url}{path}?{urlencode(query | {'page': str(number + 1)})}>"
        link = f'<{self.url}{path}>; rel="first", {following}; rel="next"'
        return (
            200,
            elements[(number - 1) * size : number * size],
            {"Link": link} if number * size < len(elements) else {},
        )

    def review(self, review: Any) -> Answer:
        assert review["commit_id"] == self.git(f"rev-parse {HEAD}") and review["event"] == "COMMENT" and review["body"]
        if not all(self.is_in_one_hunk(comment) for comment in review["comments"]):
            self.faults.append(f"a line is outside the diff: {review}")
            return 422, {"message": "Unprocessable Entity"}, {}
        for comment in review["comments"]:
            self.add_comment(**comment)
        self.reviews += 1
        return 200, {"id": self.reviews}, {}

    def operate(self, operation: str, path: str, query: dict[str, str], body: Any) -> Answer:
        match operation:
            case "users/get-authenticated":
                return (200, self.user, {}) if self.user else FORBIDDEN
            case "pulls/get":
                return 200, self.pull_request(), {}
            case "pulls/list":
                return self.page([self.pull_request()] if query["head"] == "octocat:a topic&" else [], path, query)
            case "pulls/list-files":
                return self.page(self.files(), path, query)
            case "pulls/list-review-comments":
                return self.page(self.comments, path, query)
            case "pulls/create-review" if self.can_write:
                return self.review(body)
            case "pulls/delete-review-comment" if self.can_write:
                self.comments = [it for it in self.comments if not path.endswith(f"/{it['id']}")]
                return 204, None, {}
        assert not self.can_write, operation
        return FORBIDDEN

    def answer(self, method: str, target: str, content: bytes) -> Answer:
        path, query = urlsplit(target).path, dict(parse_qsl(urlsplit(target).query))
        fits = (it for it in description() if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", it), path))
        operation = description()[min(fits, key=lambda template: template.count("{"))][method.lower()]
        known = {it["name"]: it["schema"] for it in operation.get("parameters", []) if it["in"] == "query"}
        for name, value in query.items():
            OAS30Validator(known[name]).validate(int(value) if known[name]["type"] == "integer" else value)
        body = json.loads(content) if content else None
        if content or "requestBody" in operation:
            schema = operation["requestBody"]["content"]["application/json"]["schema"]
            OAS30Validator(schema).validate(body)
            assert_described(body, schema)
        if self.refusals.get(method):
            return self.refusals[method].pop(0)
        status, result, headers = self.operate(operation["operationId"], path, query, body)
        if status == 200:
            assert_described(result, operation["responses"]["200"]["content"]["application/json"]["schema"])
        return status, result, headers


class Handler(BaseHTTPRequestHandler):
    def __init__(self, github: GitHub, *arguments: Any) -> None:
        self.github = github
        super().__init__(*arguments)

    def respond(self) -> None:
        try:
            assert self.headers["Authorization"] == f"Bearer {TOKEN}"
            content = self.rfile.read(int(self.headers["Content-Length"] or 0))
            status, body, headers = self.github.answer(self.command, self.path, content)
        except Exception as fault:  # noqa: BLE001 - the test fails on it
            self.github.faults.append(f"{self.command} {self.path}: {fault!r}")
            status, body, headers = 400, {}, {}
        encoded = b"" if body is None else json.dumps(body).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(encoded))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(encoded)

    do_GET = do_POST = do_DELETE = respond

    def log_message(self, format: str, *arguments: object) -> None:
        pass


@contextmanager
def serve(origin: Shell) -> Iterator[GitHub]:
    github = GitHub(origin)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, github)) as server:
        github.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield github
        finally:
            server.shutdown()
