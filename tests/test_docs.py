"""The manual against the program."""

import re
import runpy

from bot.chat.commands import menu
from bot.chat.routes import ROUTES
from bot.texts import CATALOGUES
from tests.support.shell import ROOT

DOCS = ROOT / "docs"


def test_the_tables_of_settings_are_those_of_the_model():
    refreshed = runpy.run_path(DOCS / "list_settings.py")["refreshed"]
    page = (DOCS / "organisers.md").read_text(encoding="utf-8")
    assert page == refreshed(page), "Out of date: run `python docs/list_settings.py`."


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in [*ROOT.glob("*.md"), *DOCS.glob("*.md")]:
        text = page.read_text(encoding="utf-8")
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert not broken


def test_the_interface_lists_every_command_beside_its_italian_name():
    rows = re.findall(
        r"^\| (`/.*?) \| (.*?) \|", (DOCS / "interface.md").read_text(encoding="utf-8"), re.M
    )
    listed = {}
    for english, italian in rows:
        names, aliases = (re.findall(r"`/(\w+)`", cell) for cell in (english, italian))
        listed |= zip(names, aliases or names, strict=True)
    spelt = {name: spelling for name, (spelling, _) in menu(CATALOGUES["it"]).items()}
    assert listed == {name: spelt.get(name, name) for name in ROUTES.commands}
