"""The steps of tests/external/vscode. It leaves a screenshot of the last one in $TOOLS."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright
from support import ROOT, Shell, snippets

PATIENCE_MS = 120_000
SETTINGS = '{"workbench.startupEditor": "none", "chat.disableAIFeatures": true, "extensions.autoCheckUpdates": false}'


@contextmanager
def code_server(project: Shell) -> Iterator[str]:
    """Gives its address. It has the extension, and all its files are beside the project."""
    home = project.folder.parent
    project.environment |= {"XDG_CONFIG_HOME": str(home / "config"), "XDG_DATA_HOME": str(home / "data")}
    project.environment |= {"EXTENSIONS_GALLERY": "{}", "HOME": str(home), "SHELL": "/bin/bash"}
    # VS Code takes its PATH from a login shell.
    project.write("../.profile", f"PATH={shlex.quote(project.environment['PATH'])}\n")
    project.write("../data/code-server/User/settings.json", SETTINGS)
    Shell.at(ROOT).run('integrations/vscode/pack "$FOLDER"', FOLDER=str(home))
    project.run("code-server --install-extension ../*.vsix")
    flags = "--bind-addr=127.0.0.1:0 --auth=none --disable-telemetry --disable-update-check --disable-workspace-trust"
    server = subprocess.Popen(
        ["code-server", *flags.split()],
        env=project.environment,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    try:
        assert server.stdout
        yield next(found[0] for line in server.stdout if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
    finally:
        os.killpg(server.pid, signal.SIGTERM)
        server.wait()


def pick(page: Page, typed: str, choice: str) -> None:
    """Chooses from the list that Ctrl+P opens."""
    page.keyboard.press("Control+P")
    page.locator(".quick-input-box input").fill(typed)
    page.locator(".quick-input-list .monaco-list-row", has_text=choice).first.click()


def find_the_binary(page: Page, project: Shell) -> None:
    pick(page, "CHANGELOG.md", "CHANGELOG.md")
    expect(page.locator(".notifications-toasts")).to_contain_text("set changelint.path")
    project.write(".vscode/settings.json", "{}")
    print("ok: a wrong changelint.path is explained")


def fix_a_typo(page: Page) -> None:
    underline = page.locator(".squiggly-error")
    expect(underline).to_have_count(1)
    print("ok: the typo is underlined")

    page.keyboard.press("F8")
    expect(page.locator(".marker-widget")).to_contain_text("`teh` should be `the`")
    page.keyboard.press("Escape")
    # Until the bulb shows, the editor's own search for actions would cancel ours.
    expect(page.locator(".monaco-editor [class*=light][class*=bulb]").first).to_be_visible()
    page.keyboard.press("Control+.")
    expect(page.locator(".action-widget .monaco-list-row.focused")).to_contain_text("Replace `teh` with `the`")
    page.keyboard.press("Enter")
    expect(page.locator(".view-lines").first).to_contain_text("Stop the timer")
    expect(underline).to_have_count(0)
    print("ok: its quick fix applies")


def run_the_task(page: Page) -> None:
    pick(page, "task changelint", "changelint")
    expect(page.locator("#status\\.problems")).to_have_attribute("aria-label", re.compile("Errors: [1-9]"))
    pick(page, ">View: Focus Problems", "Focus Problems")
    expect(page.locator(".markers-panel")).to_contain_text("`mesage` should be `message`")
    print("ok: $changelint lists the findings of a file that is not open")


def main() -> None:
    expect.set_options(timeout=PATIENCE_MS)
    with tempfile.TemporaryDirectory() as folder:
        project = Shell.at(Path(folder, "project"))
        project.add_to_path(Path(sys.argv[1]).resolve().parent)
        project.write("CHANGELOG.md", "## 1.0.0\n\n- Stop teh timer\n")
        project.write("lib/NEWS.md", "## 1.0.0\n\n- Show the mesage in full\n")
        project.write(".vscode/tasks.json", snippets("editors.md", "VS Code")[1])
        project.write(".vscode/settings.json", '{"changelint.path": "missing"}')
        with code_server(project) as address, sync_playwright() as playwright:
            # It resolves no name, so the editor's page reaches nothing but its server.
            offline = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
            page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=offline).new_page()
            page.set_default_timeout(PATIENCE_MS)
            try:
                page.goto(f"{address}/?folder={project.folder}")
                expect(page.locator(".explorer-folders-view")).to_contain_text("CHANGELOG.md")
                find_the_binary(page, project)
                fix_a_typo(page)
                run_the_task(page)
            finally:
                page.screenshot(path=Path(os.environ["TOOLS"], "vscode.png"))


if __name__ == "__main__":
    main()
