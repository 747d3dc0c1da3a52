"""One `.po` file is all that a language needs."""

import re

from bot.chat.tournaments.buttons import PageName
from bot.chat.ui.screen import _KINDS, Gone
from tests.releases.saved import town_with_every_screen
from tests.support import pages
from tests.support.cards_night import with_button
from tests.support.club import first_move, hands_of, said
from tests.support.languages import PSEUDO, add_pseudo_language
from tests.support.night import Night
from tests.support.shortcuts import finish_deal

# What is left of a text without its translated parts may hold names, cards, units and digests.
OWN_WORDS = re.compile(r"(?<![\w/@])[a-z]{4,}\b")


def untranslated(text):
    while (shorter := re.sub("⟦[^⟦⟧]*⟧", " ", text)) != text:
        text = shorter
    return OWN_WORDS.findall(text)


def record_renderings(monkeypatch):
    """The texts and labels that each kind of screen renders from now on, in the pseudo-language."""
    shown = {}

    def watching(render):
        async def watched(screen, tx, reader):
            rendered = await render(screen, tx, reader)
            # Schema 4 worded its notices before the language existed.
            is_converted = getattr(getattr(screen, "words", None), "separator", None) == ""
            if rendered and reader.t.language == PSEUDO and not is_converted:
                labels = [button.label for row in rendered.buttons for button in row]
                shown.setdefault(type(screen), []).append(" ".join([rendered.text, *labels]))
            return rendered

        return watched

    for screen in _KINDS.values():
        if "render" in vars(screen):
            monkeypatch.setattr(screen, "render", watching(screen.render))
    return shown


async def type_a_substitute(club, organiser):
    panel = said(organiser.chat, "Swiss")[-1]
    for label in ("Players", "Ada", "Replace"):
        await club.tap(organiser, panel, label)
    await club.say(organiser, organiser.chat, "Ugo")


async def leave_a_match_past_its_deadline(club):
    night = await Night.open(club, "2 fixed 1", pairs=2, entered=2, language=PSEUDO)
    await night.organise("⚙️ Settings", "At the table", "Round deadlines", "Final")
    await club.say(night.organiser, night.organiser.chat, "09:15")
    for person in night.people:
        await club.say(person, person.chat, "/leavexx")


async def look_at_a_season(club, anna, group):
    for command, labels in (
        ("/seasonxx new", ("Manage", "Name", "Back", "Wall page")),
        ("/historyxx", ("Podium and", "Tournament")),
    ):
        await club.wait(60)
        await club.say(anna, group, command)
        for label in labels:
            await club.tap(anna, with_button(group, label), label)


async def find_someone_to_play_with(club):
    anna, bruno = people = await club.people(2, language=PSEUDO)
    group = club.group(people)
    await club.say(anna, group, "/dailyxx")
    await club.say(anna, anna.chat, "/dailyxx")
    await club.say(anna, group, "/notifyxx")
    await club.say(bruno, group, "/playxx")
    while not said(anna.chat, "You took"):
        await club.wait(3)
        if hands := hands_of(anna):
            await club.tap_data(anna, hands[-1], first_move(hands[-1]))


async def test_every_screen_is_rendered_in_a_new_language(new_club, monkeypatch):
    add_pseudo_language(monkeypatch)
    shown = record_renderings(monkeypatch)

    town = await town_with_every_screen(new_club, PSEUDO)
    for page in PageName:
        if f"Tg {page}" in town.buttons:
            await town.tap(f"Tg {page}", confirm=False)
    # The release had none of the screens that these two bring.
    club = await new_club(profile=True, language=PSEUDO, **pages.web_settings())
    people, group = await club.table("2", people=await club.people(4, language=PSEUDO))
    watch = next(b.url for m in group.bot_messages for b in m.buttons if "Watch" in b.label)
    await club.say(people[0], people[0].chat, f"/start {watch.partition('=')[2]}")
    await (await pages.Page.open(club, people[0])).close()
    await club.wait(3)
    await finish_deal(club)
    await club.say(people[0], group, "/tournamentxx 2 fixed 1")
    for person in people:
        await club.tap(person, said(group, "Tournament")[-1], "Any partner")
    await club.tap(people[0], said(people[0].chat, "one deal")[0], "Pause")

    await club.say(people[0], group, "/tournamentxx 4 swiss 1 singles")
    for person in people:
        await club.say(person, group, "/registerxx")
    await club.say(people[0], group, "/standingsxx")

    anna, bruno = people = await club.people(2, language=PSEUDO)
    group = club.group(people)
    await club.say(anna, group, "/tournamentxx 2 fixed 1 singles cards")
    for person in people:
        await club.say(person, group, "/registerxx")
    await club.say(anna, group, "/tablesxx")
    for person, labels in ((bruno, ("Report the", "1–0")), (anna, ("More", "Print", "Tables⟧"))):
        for label in labels:
            await club.tap(person, with_button(person.chat, label), label)
    await club.say(anna, group, "/resultxx 1 2-0")
    await club.say(anna, group, "/resultxx 1 1-0")
    await look_at_a_season(club, anna, group)
    await find_someone_to_play_with(club)

    await club.say(anna, group, "/tournamentxx 4 swiss 1 singles cards")
    await club.say(anna, group, "/addxx\nAda;Neri;Borgo")
    await club.say(anna, group, "/addxx\nAda?")
    await club.say(anna, group, "/addxx\nAda\nBice\nCiro\nDino\nElio")
    await type_a_substitute(club, anna)
    await leave_a_match_past_its_deadline(club)

    other = club.group(people, "Circolo")
    await club.say(bruno, other, "/tournamentxx 4 fixed 1 cards")
    await club.say(bruno, other, "/addxx\nAda & Bice\nAda & Ciro")
    await club.say(bruno, other, "/tournamentxx again")
    await club.tap(bruno, with_button(bruno.chat, "Bring in"), "Bring in")

    await club.say(anna, group, "/tournamentxx 4 fixed 1 09:30")
    await club.wait(1801, leap=True)

    assert set(shown) == set(_KINDS.values()) - {Gone}
    for screen in shown:
        for text in shown[screen]:
            assert "⟦" in text, screen
            assert not untranslated(text), text
