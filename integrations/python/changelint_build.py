"""The build backend of `pip install .`, which is how pre-commit installs the hooks.

If this checkout is a released commit, it hands pip the release's wheel. Otherwise maturin compiles one.
It runs on whatever Python a user has, so it keeps to 3.8 and the standard library.
"""

from __future__ import annotations

import contextlib
import hashlib
import importlib
import os
import platform
import re
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path
from typing import Any, NamedTuple

MATURIN = "maturin>=1.9,<2"
SOURCES = ["Cargo.toml", "Cargo.lock", "build.rs", "rules", "src"]
TIMEOUT_SECONDS = 60


class NoRelease(Exception):
    """Says why there is nothing to download."""


class Wheel(NamedTuple):
    name: str
    url: str
    sha256: str


def get_requires_for_build_wheel(config_settings: Any = None) -> list[str]:
    try:
        find_wheel()
    except NoRelease:
        # maturin fetches Rust with puccinialin, unless it is told not to.
        fetches_rust = not shutil.which("cargo") and not os.environ.get("MATURIN_NO_INSTALL_RUST")
        return [MATURIN, "puccinialin"] if fetches_rust else [MATURIN]
    return []


def build_wheel(wheel_directory: str, config_settings: Any = None, metadata_directory: str | None = None) -> str:
    try:
        wheel = find_wheel()
    except NoRelease as reason:
        announce(f"changelint: building from source, which takes Rust and a few minutes, because {reason}.")
    else:
        Path(wheel_directory, wheel.name).write_bytes(download_checked(wheel))
        return wheel.name
    return str(maturin().build_wheel(wheel_directory, config_settings, metadata_directory))


def get_requires_for_build_sdist(config_settings: Any = None) -> list[str]:
    return [MATURIN]


def build_sdist(sdist_directory: str, config_settings: Any = None) -> str:
    return str(maturin().build_sdist(sdist_directory, config_settings))


get_requires_for_build_editable = get_requires_for_build_sdist


def build_editable(wheel_directory: str, config_settings: Any = None, metadata_directory: str | None = None) -> str:
    return str(maturin().build_editable(wheel_directory, config_settings, metadata_directory))


def maturin() -> Any:
    """It is installed only when there is something to compile."""
    os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"
    return importlib.import_module("maturin")


def announce(message: str) -> None:
    """pip and pre-commit hide what a build prints unless it fails, so the terminal is told too."""
    print(message, file=sys.stderr, flush=True)
    with contextlib.suppress(OSError), open("CON" if os.name == "nt" else "/dev/tty", "w") as terminal:
        print(message, file=terminal)


def find_wheel() -> Wheel:
    if not Path(".git").exists():
        raise NoRelease("this is not a git checkout")
    repository = web_address(git("config", "remote.origin.url"))
    tag = released_tag()
    folder = f"{repository}/releases/download/{tag}"
    try:
        checksums = download(f"{folder}/SHA256SUMS").decode(errors="replace")
    except OSError as error:
        raise NoRelease(f"{repository} gave no release {tag} ({error})") from error
    if wheel := listed_wheel(checksums, folder):
        return wheel
    raise NoRelease(f"the release {tag} lists no wheel for this system")


def listed_wheel(checksums: str, folder: str) -> Wheel | None:
    line = re.search(rf"(?m)^(\w{{64}}) [ *](changelint-[\w.+-]+-{platform_tag()}[\w.]*\.whl)\r?$", checksums)
    return Wheel(name=line[2], url=f"{folder}/{line[2]}", sha256=line[1]) if line else None


def released_tag() -> str:
    """The tag of this version, if what is checked out is what it names."""
    tag: str = "v" + re.findall(r'(?m)^version = "(.+)"', Path("Cargo.toml").read_text(encoding="utf-8"))[0]
    if git("status", "--porcelain", "--", *SOURCES):
        raise NoRelease("the sources have been edited")
    # pre-commit fetches one commit and no tags. The second name is the commit of an annotated tag.
    tagged = git("ls-remote", "origin", f"refs/tags/{tag}", f"refs/tags/{tag}^{{}}").split()
    if git("rev-parse", "HEAD") not in tagged:
        raise NoRelease(f"this revision is not the release {tag}")
    return tag


def web_address(remote: str) -> str:
    """Where a browser finds the repository that git reaches over HTTP or SSH."""
    path = r"(?P<path>.+?)(?:\.git)?/*"
    if found := re.fullmatch(rf"(?P<scheme>https?)://(?:[^/]*@)?(?P<host>[^/]+)/{path}", remote):
        return f"{found['scheme']}://{found['host']}/{found['path']}"
    for form in (r"ssh://(?:[^/]*@)?(?P<host>[^/:]+)(?::\d+)?/", r"[^/@]+@(?P<host>[^/:]+):/?"):
        if found := re.fullmatch(form + path, remote):
            return f"https://{found['host']}/{found['path']}"
    raise NoRelease("this checkout did not come from a web server")


def platform_tag() -> str:
    """A pattern for the platform tag of a wheel that runs here."""
    linux = "manylinux" if platform.libc_ver()[0] == "glibc" else "musllinux"
    system = {"linux": linux, "darwin": "macosx", "win32": "win"}.get(sys.platform, sys.platform)
    return rf"{re.escape(system)}[\d_]*_{re.escape(platform.machine().lower())}"


def git(*arguments: str) -> str:
    # A hook is installed during a commit, when these point at the user's repository.
    theirs = ("GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")
    environment = {name: value for name, value in os.environ.items() if name not in theirs}
    environment["GIT_TERMINAL_PROMPT"] = "0"
    try:
        output: bytes = subprocess.check_output(["git", *arguments], env=environment, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError) as error:
        raise NoRelease(f"`git {' '.join(arguments)}` failed") from error
    return output.decode(errors="replace").strip()


def download(url: str) -> bytes:
    with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response:
        return bytes(response.read())


def download_checked(wheel: Wheel) -> bytes:
    try:
        contents = download(wheel.url)
    except OSError as error:
        sys.exit(f"changelint: cannot download {wheel.url}: {error}")
    actual = hashlib.sha256(contents).hexdigest()
    if actual != wheel.sha256:
        sys.exit(f"changelint: the SHA-256 of {wheel.url} is {actual}, but the release lists {wheel.sha256}.")
    return contents
