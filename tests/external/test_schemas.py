"""Taplo, which is behind most editors' support for TOML, checks files against what `changelint schema` prints."""

import re
import tomllib

import pytest
from support import ROOT, Shell

RULE = "[[check]]\non = 'entry'\nforbid = { field = 'text' }\nmessage = 'no'\n"


def check(project: Shell, kind: str, files: str, status: int = 0) -> str:
    project.run(f"changelint schema {kind} > {kind}.json")
    return project.run(f'taplo check --no-auto-config --schema "file://$PWD/{kind}.json" {files}', status)


def kind_of(example: str) -> str | None:
    """An example's first line may name its file. The docs also show a baseline, and the files of other tools."""
    named = re.match(r"# (\S+\.toml)\n", example)
    keys = tomllib.loads(example).keys()
    if "check" in keys:
        return "rule"
    if (named and not named[1].endswith("changelint.toml")) or keys & {"version", "language-server", "tool", "tools"}:
        return None
    return "config"


def test_every_example_in_the_docs_is_valid(installed: Shell) -> None:
    for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
        for index, example in enumerate(re.findall(r"(?ms)^```toml\n(.*?)^```$", page.read_text())):
            example = re.sub(r"\A# pyproject.toml\n", "", example).replace("[tool.changelint.", "[")
            if kind := kind_of(example):
                installed.write(f"{kind}/{page.parent.name}-{page.stem}-{index}.toml", example)
    assert len(list(installed.folder.glob("config/*"))) > 30
    check(installed, "config", "config/*.toml")
    check(installed, "rule", "rule/*.toml")


def test_the_built_in_rules_and_presets_and_the_stored_files_are_valid(installed: Shell) -> None:
    installed.run(f"cp -r '{ROOT}/rules' '{ROOT}/fixtures/format-1' .")
    check(installed, "config", "rules/presets/*.toml format-1/*/changelint.toml")
    check(installed, "rule", r"$(grep -rl --include='*.toml' '^\[\[check\]\]' rules format-1)")


@pytest.mark.parametrize(
    ("kind", "text", "right", "wrong"),
    [
        ("config", "exclude = []", "exclude", "exclued"),
        ("config", "[convention]\nlinks = 'required'", "links", "link"),
        ("config", "[convention]\nlinks = 'required'", "required", "requierd"),
        ("config", "[convention]\nrelease-level = 2", "2", "7"),
        ("config", "[changes]\nexempt-labels = []", "labels", "lables"),
        ("config", "[[override]]\npaths = []\nspelling.allow = []", "allow", "alow"),
        ("config", "[rules]\ntypo = 'off'", "typo", "tpyo"),
        ("config", "[rules.title]\npattern = 'News'", "pattern", "patern"),
        ("config", "[rules.author-missing]\nnarrative-sections = 'Plans'", "'Plans'", "1"),
        ("config", "[[rule]]\nname = 'mine'\n" + RULE.replace("[check]", "[rule.check]"), "message", "mesage"),
        ("rule", "summary = 'A rule.'\n" + RULE, "summary", "sumary"),
        ("rule", RULE, "field", "feild"),
        ("rule", RULE, "entry", "entyr"),
        ("rule", RULE + "when.section.name = ['Fixed']", "name", "nmae"),
        ("rule", RULE + "habit.min-count = 2", "min-count", "min-cuont"),
    ],
)
def test_a_mistake_is_not_valid(installed: Shell, kind: str, text: str, right: str, wrong: str) -> None:
    installed.write("file.toml", text)
    check(installed, kind, "file.toml")
    installed.write("file.toml", text.replace(right, wrong))
    assert "file.toml:" in check(installed, kind, "file.toml", status=1)
