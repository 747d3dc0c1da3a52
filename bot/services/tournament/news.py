"""What the group hears of a change to the bracket: one notice, which merges with others."""

from functools import partial

from bot.screens.drawing import Keyboard, keyboard
from bot.screens.hand_buttons import look_back_row
from bot.screens.table_text import TableText
from bot.screens.tournament.podium import Podium, champions_line
from bot.screens.tournament.sheet import Sheet
from bot.screens.tournament.text import TournamentText, at_most
from bot.services.tournament.showing import Tell, group_place, tell_group
from bot.services.work import Work
from bot.texts import texts_for
from bot.texts.markup import dotted, lines
from engine.bracket import Bracket, Changes, Pairing, Role, Status

_MOST_MATCHES = 16


async def announce(
    work: Work, sheet: Sheet, before: Bracket, change: Changes, cause: Tell | None
) -> None:
    after = sheet.bracket
    results = [pairing for pairing in change.decided if len(pairing.entries) == 2]
    if after.is_finished:  # The podium has these.
        results = [pairing for pairing in results if pairing.bout.role is Role.ROUND]
    played = [p for p in results if p.status is Status.PLAYED and p.id in sheet.tables]
    tables = [await work.tx.tables.get(sheet.tables[p.id].table) for p in played]

    def tell(text: TournamentText) -> str:
        return lines(
            cause(text) if cause else None,
            *_registration(text, before, change),
            *(_result(text, pairing) for pairing in results),
            *_finished_rounds(text, results),
            *_starts(text, change),
        )

    def buttons(text: TournamentText) -> Keyboard:
        # Half a row has room for one name, and a winner's is enough to tell the matches apart.
        names = (TableText(text.t, table).names[table.winner or 0] for table in tables)
        return keyboard(*map(partial(look_back_row, text.t), tables, names))

    if tell(TournamentText(texts_for("en"), sheet)):
        concerned = (
            p for r in results for e in r.entries for p in after.standings[e].entry.players
        )
        await tell_group(work, sheet, tell, buttons, concerned)
    if after.is_finished:
        everyone = tuple(person.id for person in sheet.people.values() if person.reachable)
        # One that is kept for an undo must hold no ids, since a person may be erased meanwhile.
        podium = Podium(tournament=sheet.id, fallback=everyone * sheet.tournament.is_settled)
        await work.show(podium, group_place(sheet.tournament), repost=True)


def _registration(text: TournamentText, before: Bracket, change: Changes) -> list[str]:
    t, after = text.t, text.sheet.bracket
    left = (
        t.plural("{count} place left", "{count} places left", after.places_left)
        if after.is_open
        else None
    )
    found = [
        dotted(t("↻ {pair} are back in", pair=text.pair(entry.id)), left)
        for entry in change.saved_entries
        if entry.id not in before.standings and after.standings[entry.id].is_reentry
    ]
    if before.is_open and not after.is_open:
        found.append(
            t("🔒 Registration is closed, and the empty places are settled. See /bracket.")
            if after.closed
            else t("🔒 Every place is taken: registration is closed.")
        )
    if before.before_start and not after.before_start and after.is_drawn:
        found.append(t("🔔 Play begins."))
    return found


def _result(text: TournamentText, pairing: Pairing) -> str:
    is_final = pairing.bout.role is Role.FINAL
    return lines(f"🏁 {text.result(pairing)}", champions_line(text) if is_final else None)


def _finished_rounds(text: TournamentText, results: list[Pairing]) -> list[str]:
    pairings = text.sheet.bracket.pairings.values()
    unfinished = {pairing.to_final for pairing in pairings if not pairing.is_decided}
    ended = {p.to_final for p in results if p.to_final and p.to_final not in unfinished}
    return [
        text.t("☑️ {stage}: all matches are decided.", stage=text.round(n))
        for n in sorted(ended, reverse=True)
    ]


def _starts(text: TournamentText, change: Changes) -> list[str]:
    against = f" {text.t('vs')} "
    matches = [
        f"▶️ {text.stage(pairing)}: {against.join(map(text.marked_pair, pairing.entries))}"
        for pairing in change.started
    ]
    return at_most(text.t, _MOST_MATCHES, matches)
