"""What the settings' model gives to every field, a new one included."""

import re
from pathlib import Path

import pytest
from pydantic.fields import FieldInfo

from bot.chat.tournaments.buttons import Organise, PageName
from bot.chat.ui.buttons import unpack
from bot.services.tournaments.settings import ChangeSetting
from bot.texts import CATALOGUES, Texts
from bot.texts.extraction import template_of
from engine.match import Format
from storage.tournaments import settings
from storage.tournaments.log import ActionKind
from storage.tournaments.settings import TournamentSettings, Unit, described
from tests.support.night import Night

GUIDE = Path(__file__).parents[4] / "docs" / "contributing.md"


def example_field():
    section = GUIDE.read_text(encoding="utf-8").partition("### A tournament's setting")[2]
    return re.search(r"```python\n(.*?)```", section, re.DOTALL)[1]


@pytest.fixture
def add_the_guide_s_field():
    """Returns a function that gives the model the field that the guide shows, and nothing else."""
    fields, written = TournamentSettings.model_fields, {}
    exec(example_field(), vars(settings).copy(), written)
    ((name, annotation),) = written["__annotations__"].items()

    def rebuild():
        TournamentSettings.model_rebuild(force=True)
        described.cache_clear()

    def add():
        fields[name] = FieldInfo.from_annotated_attribute(annotation, written[name])
        rebuild()

    yield add
    fields.pop(name, None)
    rebuild()


async def test_a_new_setting_takes_one_field_and_its_translation(
    add_the_guide_s_field, club, tmp_path, monkeypatch
):
    night = await Night.open(club, "4 fixed 1 cards", pairs=0)  # It is older than the setting.
    add_the_guide_s_field()
    await club.query(
        "UPDATE competitions SET stamp = random()"
    )  # As a new process has none in memory.

    await night.organise("Settings", "At the table", "Break between rounds: 5 min")
    assert night.panel.labels == ["• 5 min •", "10 min", "15 min", "‹ Back"]
    await club.tap(night.organiser, night.panel, "10 min")
    assert "Break between rounds: 10 min" in night.panel.labels

    await club.tap(night.organiser, night.panel, "Break between rounds")
    await club.say(night.organiser, night.organiser.chat, "99")
    assert "from 1 to 60" in night.organiser.chat.last.text
    await club.say(night.organiser, night.organiser.chat, "7")
    await club.restart()
    assert await club.query("SELECT settings ->> 'break_minutes' FROM tournaments") == [(7,)]
    await night.records("Log")
    assert re.findall("Break between rounds · (.*)", night.panel.text) == ["7 min", "10 min"]

    (tmp_path / "field.py").write_text(example_field(), encoding="utf-8")
    catalogue = template_of(tmp_path)
    catalogue["Break between rounds"].string = "Pausa tra i turni"
    monkeypatch.setitem(CATALOGUES, "en", Texts("en", catalogue))
    await night.organise("Settings", "At the table")
    assert "Pausa tra i turni: 7 min" in night.panel.labels


def test_every_label_and_note_is_in_the_catalogue():
    phrases = [p for each in described().values() for p in (each.label, each.note) if p]

    assert [p.message for p in phrases if not CATALOGUES["it"].translation(p.message, None)] == []


def test_no_setting_has_the_name_of_an_action_or_of_another_page():
    assert described().keys() & {*ActionKind, *PageName} == {
        "format"
    }  # Which is that setting's page.


@pytest.mark.parametrize("name", described())
def test_a_button_holds_every_choice_of_a_setting(name):
    setting = described()[name]
    values = {
        Unit.TIME: (None, 4_000_000_000),
        Unit.FORMAT: (Format(3), Format(3, exact=True), Format(1000)),
        Unit.LINE: ("",),
        Unit.TEXT: ("",),
    }.get(setting.unit, (1, 128) if callable(setting.choices) else setting.choices)

    for value in values:
        change = ChangeSetting(name=name, value=value, round=128 if setting.rounds else None)
        data = Organise.of(10**9, change).pack()
        assert len(data.encode()) <= 64
        assert unpack(data).action() == change


async def test_a_setting_that_does_not_apply_or_is_locked_is_refused(club):
    night = await Night.open(club, "2 fixed 1", pairs=2, entered=2)
    before = await club.query("SELECT settings FROM tournaments")

    for order in ("round_minutes::30", "twice::1", "needs_approval::1", "turn_seconds::31"):
        await club.tap_data(night.organiser, night.panel, f"To:1:{order}")

    assert await club.query("SELECT settings FROM tournaments") == before
    assert await club.query("SELECT action FROM organiser_actions") == [("open",)]


async def test_the_log_does_not_keep_the_words_of_a_notice(club):
    night = await Night.open(club, "4 fixed 1", pairs=0)
    await night.organise("Settings", "Venue and prizes")
    await club.say(night.organiser, night.organiser.chat, "Ring Ada")
    await night.organise("Settings", "Venue and prizes", "Remove")
    await night.records("Log")

    assert re.findall("Venue and prizes · (.*)", night.panel.text) == ["–", "✓"]
    assert "Ada" not in str(await club.query("SELECT detail FROM organiser_actions"))
