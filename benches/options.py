"""The benchmark's arguments. Run alone, it only checks them."""

import argparse
from dataclasses import dataclass
from pathlib import Path

SMALL_BYTES = 10_000


@dataclass(frozen=True)
class Options:
    folder: Path
    files: list[Path]
    small: Path
    large: Path
    rst: Path | None
    repository: Path | None
    packages: int
    fragments: int
    sources: int
    releases: int
    runs: int


def size(path: Path) -> int:
    return path.stat().st_size


def read() -> Options:
    parser = argparse.ArgumentParser(prog="benches/run", description="Times changelint beside its peers.")
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="a folder whose *.md files are changelogs")
    parser.add_argument("--small", type=Path, metavar="FILE", help="a path, or a name in FOLDER [the nearest to 10 KB]")
    parser.add_argument("--large", type=Path, metavar="FILE", help="a path, or a name in FOLDER [the largest]")
    parser.add_argument("--rst", type=Path, metavar="FILE", help="a changelog in reStructuredText [FOLDER's largest]")
    parser.add_argument("--repository", type=Path, metavar="FOLDER", help="a full clone with tags, for --history")
    parser.add_argument("--packages", type=int, metavar="N", default=200, help="packages in the workspace [200]")
    parser.add_argument("--fragments", type=int, metavar="N", default=2000, help="fragments in the project [2000]")
    parser.add_argument("--sources", type=int, metavar="N", default=50_000, help="files to seek a name in [50000]")
    parser.add_argument("--releases", type=int, metavar="N", default=500, help="files in the folder of releases [500]")
    parser.add_argument("--runs", type=int, metavar="N", default=20, help="timed runs of each command [20]")
    given = parser.parse_args()
    folder: Path = given.folder.absolute()
    files = sorted(folder.glob("*.md"))
    if not files:
        parser.error(f"{folder} holds no .md file")
    repository = given.repository and given.repository.absolute()
    if repository and not (repository / ".git").exists():
        parser.error(f"{repository} is not the root of a git repository")
    if given.runs < 2:
        parser.error("--runs must be 2 or more")
    if min(given.packages, given.fragments, given.sources, given.releases) < 1:
        parser.error("--packages, --fragments, --sources and --releases must be 1 or more")

    def find(name: Path) -> Path:
        for path in (folder / name, name):
            if path.is_file():
                return path.absolute()
        parser.error(f"{name} is no file, here or in {folder}")

    small = find(given.small) if given.small else min(files, key=lambda path: abs(size(path) - SMALL_BYTES))
    large = find(given.large) if given.large else max(files, key=size)
    rst = find(given.rst) if given.rst else max(folder.glob("*.rst"), key=size, default=None)
    sizes = given.packages, given.fragments, given.sources, given.releases
    return Options(folder, files, small, large, rst, repository, *sizes, given.runs)


if __name__ == "__main__":
    read()
