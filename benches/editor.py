"""Plays an editor to the language server, which hyperfine cannot time."""

import json
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import IO, Any

WARM_UP = 3
PATIENCE_SECONDS = 300
INCREMENTAL_SYNC = 2


def frame(method: str, params: object, **more: int) -> bytes:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}, ensure_ascii=False).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


def receive(stream: IO[bytes]) -> bytes:
    length = 0
    while header := stream.readline().strip():
        name, _, value = header.partition(b":")
        if name.lower() == b"content-length":
            length = int(value)
    if not length:
        sys.exit("error: the language server stopped without an answer")
    return stream.read(length)


def exchange(server: subprocess.Popen[bytes], message: bytes, wanted: str | None) -> tuple[Any, float]:
    """The next message whose method is `wanted` (None for a response), and the seconds until its last byte."""
    assert server.stdin and server.stdout
    start = time.perf_counter()
    server.stdin.write(message)
    server.stdin.flush()
    while True:
        body = receive(server.stdout)
        seconds = time.perf_counter() - start
        answer = json.loads(body)
        if answer.get("method") == wanted:
            return answer, seconds


def type_letters(server: subprocess.Popen[bytes], path: Path, count: int) -> list[float]:
    # The server checks only files that are named like changelogs.
    uri = path.resolve().with_name("CHANGELOG.md").as_uri()
    lines = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    row = next((row for row, line in enumerate(lines) if line.startswith(("- ", "* "))), 0)
    place = {"line": row, "character": 2}
    diagnostics = "textDocument/publishDiagnostics"

    answer, _ = exchange(server, frame("initialize", {"processId": None, "capabilities": {}}, id=1), None)
    sync = answer["result"]["capabilities"]["textDocumentSync"]
    is_incremental = (sync["change"] if isinstance(sync, dict) else sync) == INCREMENTAL_SYNC
    document = {"uri": uri, "languageId": "markdown", "version": 0, "text": "\n".join(lines)}
    exchange(server, frame("initialized", {}) + frame("textDocument/didOpen", {"textDocument": document}), diagnostics)

    times = []
    for version in range(1, count + 1):
        lines[row] = f"{lines[row][:2]}a{lines[row][2:]}"
        change = (
            {"range": {"start": place, "end": place}, "text": "a"} if is_incremental else {"text": "\n".join(lines)}
        )
        params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": [change]}
        answer, seconds = exchange(server, frame("textDocument/didChange", params), diagnostics)
        if answer["params"].get("version") != version:
            sys.exit("error: the language server's diagnostics are not those of the last edit")
        times.append(seconds)
    return times


def time_edits(binary: str, path: Path, runs: int) -> list[float]:
    """Seconds from each keystroke in the file's first entry to its diagnostics."""
    with subprocess.Popen([binary, "server"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        watchdog = threading.Timer(PATIENCE_SECONDS, server.kill)
        watchdog.start()
        try:
            return type_letters(server, path, WARM_UP + runs)[WARM_UP:]
        finally:
            watchdog.cancel()
            server.kill()
