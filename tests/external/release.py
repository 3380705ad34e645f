"""A release, made by the workflow's own steps and served on 127.0.0.1 as GitHub would serve it."""

import base64
import hashlib
import os
import shutil
import subprocess
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from support import ADDRESS, TAG, VERSION, Shell, read_yaml, script_of

# Not the project's own name, so that whatever passes here works in a fork.
REPOSITORY = "acme/fork"
JOBS = read_yaml(".github/workflows/release.yml")["jobs"]
WHEEL_TAGS = {
    "x86_64-unknown-linux-gnu": "manylinux_2_17_x86_64.manylinux2014_x86_64",
    "aarch64-unknown-linux-gnu": "manylinux_2_17_aarch64.manylinux2014_aarch64",
    "x86_64-unknown-linux-musl": "musllinux_1_2_x86_64",
    "aarch64-unknown-linux-musl": "musllinux_1_2_aarch64",
    "x86_64-apple-darwin": "macosx_10_12_x86_64",
    "aarch64-apple-darwin": "macosx_11_0_arm64",
    "x86_64-pc-windows-msvc": "win_amd64",
}


class Handler(SimpleHTTPRequestHandler):
    """Serves files, and hands git's requests to git."""

    def do_GET(self) -> None:
        if "/info/refs?" in self.path:
            self.do_POST()
        else:
            super().do_GET()

    def do_POST(self) -> None:
        path, _, query = self.path.partition("?")
        request = {"REQUEST_METHOD": self.command, "PATH_INFO": path, "QUERY_STRING": query}
        request |= {"GIT_PROJECT_ROOT": self.directory, "GIT_HTTP_EXPORT_ALL": "1", "PATH": os.environ["PATH"]}
        request |= {"CONTENT_TYPE": self.headers.get("Content-Type", "")}
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = subprocess.run(["git", "http-backend"], env=request, input=body, capture_output=True, check=False)
        self.send_response(200 if reply.returncode == 0 else 404)
        self.flush_headers()
        self.wfile.write(reply.stdout)

    def log_message(self, format: str, *arguments: object) -> None:
        pass


@dataclass
class Release:
    server: str
    source: Shell
    job: Shell
    files: Path

    @property
    def address(self) -> str:
        return f"{self.server}/{REPOSITORY}"

    def localise(self, snippet: str) -> str:
        """A snippet of the docs, with this repository in place of the real one."""
        assert ADDRESS in snippet
        return snippet.replace(ADDRESS, self.address)

    def action(self, job: Shell, ref: str = TAG) -> Path:
        """Gives the job a runner's variables and the action at `ref`, and returns the binary's folder."""
        runner = job.folder.parent / "runner"
        folder = runner / "_actions" / REPOSITORY / ref
        folder.mkdir(parents=True)
        self.source.run('git archive "$REF" | tar -x -C "$FOLDER"', REF=ref, FOLDER=str(folder))
        job.environment |= {"GITHUB_ACTION_PATH": str(folder), "GITHUB_SERVER_URL": self.server}
        job.environment |= {"GITHUB_OUTPUT": str(runner / "output"), "GITHUB_PATH": str(runner / "path")}
        job.environment |= {"RUNNER_TEMP": str(runner), "RUNNER_OS": "Linux", "RUNNER_ARCH": runner_arch()}
        job.write("../runner/output", "")
        return runner / "changelint/bin"

    @contextmanager
    def changed(self, pattern: str, contents: bytes | None) -> Iterator[None]:
        """For a while, the files that match hold `contents`, or are gone."""
        originals = {path: path.read_bytes() for path in self.files.glob(pattern)}
        assert originals
        for path in originals:
            path.unlink()
            if contents is not None:
                path.write_bytes(contents)
        try:
            yield
        finally:
            for path, original in originals.items():
                path.write_bytes(original)


def runner_arch() -> str:
    return {"x86_64": "X64", "aarch64": "ARM64"}[os.uname().machine]


def write_wheel(target: str, binary: Path, folder: Path) -> None:
    """A wheel as maturin lays it out. Where the binary cannot run, a script that names the target stands in."""
    is_native = target.startswith(f"{os.uname().machine}-unknown-linux")
    script = f"changelint-{VERSION}.data/scripts/changelint{'.exe' if 'windows' in target else ''}"
    info = f"changelint-{VERSION}.dist-info"
    files = {
        script: binary.read_bytes() if is_native else f"#!/bin/sh\necho {target}\n".encode(),
        f"{info}/METADATA": f"Metadata-Version: 2.4\nName: changelint\nVersion: {VERSION}\n".encode(),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: py3-none-{WHEEL_TAGS[target]}\n".encode(),
    }
    record = f"{info}/RECORD,,\n"
    for name, contents in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest()).decode().rstrip("=")
        record += f"{name},sha256={digest},{len(contents)}\n"
    folder.mkdir(parents=True)
    with zipfile.ZipFile(folder / f"changelint-{VERSION}-py3-none-{WHEEL_TAGS[target]}.whl", "w") as wheel:
        for name, contents in (files | {f"{info}/RECORD": record.encode()}).items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100755 << 16
            wheel.writestr(member, contents, zipfile.ZIP_DEFLATED, compresslevel=1)


def release_job(source: Shell, folder: Path, server: str) -> Shell:
    """A job of the release workflow, after its checkout."""
    job = Shell.at(folder)
    job.run('git -C "$SOURCE" archive HEAD | tar -x', SOURCE=str(source.folder))
    job.write("CHANGELOG.md", f"# Changelog\n\n## {VERSION}\n\n- Stop the timer\n")
    job.environment |= {"GITHUB_SERVER_URL": server, "GITHUB_REPOSITORY": REPOSITORY, "GITHUB_REF_NAME": TAG}
    job.environment["RUNNER_TEMP"] = str(folder.parent)
    return job


def pack(job: Shell) -> None:
    for step in ("Pack the binaries", "Add the schemas, the checksums and the notes"):
        job.run(script_of(JOBS["pack"]["steps"], step))


@contextmanager
def serve(source: Shell, binary: Path, folder: Path) -> Iterator[Release]:
    """The repository has the release's tag, a tag `v0` beside it, and a branch `next` that is one commit on."""
    site = folder / "site"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(site))) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        job = release_job(source, folder / "job", url)
        for build in JOBS["build"]["strategy"]["matrix"]["include"]:
            write_wheel(build["target"], binary, job.folder / "wheels" / build["target"])
        pack(job)
        repository = Shell.at(site / REPOSITORY)
        repository.run('git clone --bare "$SOURCE" .', SOURCE=str(source.folder))
        repository.run("git tag v0; git branch next $(git commit-tree -p HEAD -m Next 'HEAD^{tree}')")
        files = shutil.copytree(job.folder / "dist", repository.folder / "releases/download" / TAG)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Release(url, repository, job, files)
        finally:
            server.shutdown()
