"""The manual keeps up with the code."""

import re

import provctl
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FAMILIES = (
    "syntax|type|import|input|contract|merge|service|adopt|eval|rule|export|test|limit|internal"
)


def test_every_error_code_is_listed():
    source = "".join(path.read_text() for path in (ROOT / "provctl").rglob("*.py"))
    codes = set(re.findall(rf'"((?:{FAMILIES})\.[a-z-]*[a-z])"', source))
    manual = "".join(page.read_text() for page in PAGES)
    assert len(codes) > 50
    assert {code for code in codes if f"`{code}`" not in manual} == set()


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    for page in PAGES:
        for name, anchor in re.findall(r"\]\((?!http)([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
            target = page.parent / name if name else page
            assert target.exists(), f"{page.name} links to {name}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {name}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_example_layers_are_valid(write):
    page = (ROOT / "docs/workspaces.md").read_text()
    write("base.ncl", re.search(r"(?s)```nickel\n(.*?)```", page)[1])
    write("base.yaml", "extends: [base.ncl]")
    write("policy.ncl", "{}")
    write("acme/workspace.yaml", re.search(r"(?s)```yaml\n(.*?)```", page)[1])
    assert provctl.load("acme").data["description"] == "acme in multi_user"
