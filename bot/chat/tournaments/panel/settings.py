"""The panel's pages of settings."""

from collections.abc import Sequence

from bot.chat.tournaments.buttons import OFFERED_ZONES, OpenPage, Page
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.text import pairs_needed
from bot.chat.tournaments.zones import city_of
from bot.chat.ui.buttons import EXACT_DEALS, Button, choice, format_rows, in_rows, keyboard, switch
from bot.services.tournaments import settings as actions
from bot.services.tournaments.organiser import OrganiserAction
from bot.texts import Texts
from bot.texts.markup import bold, duration, lines
from bot.texts.terms import action_name, clock_name, format_label, option_name
from storage.people.groups import TURN_CLOCKS, local_time
from storage.tournaments.log import ActionKind

_HOLDS = range(5)
_SLOT_SECONDS = 1800
_SLOTS_SHOWN = 6
_SLOTS_A_DAY = 48
# The page that shows each time.
PAGE_OF = {
    ActionKind.START_TIME: Page.SETTINGS,
    ActionKind.CLOSING_TIME: Page.REGISTRATION,
    ActionKind.DEADLINE: Page.DEADLINES,
    ActionKind.ROUND_DATE: Page.DATES,
}
_LISTED_ON = dict.fromkeys((ActionKind.CAP, ActionKind.HOLD), Page.REGISTRATION) | dict.fromkeys(
    (ActionKind.TURN_CLOCK, ActionKind.NO_SHOW, ActionKind.GAME_OPTION, ActionKind.DEADLINE),
    Page.PLAY,
)


async def settings(page: PanelPage) -> Content:
    t, tournament, competition = page.t, page.tournament, page.state.competition
    chosen = competition.settings
    starts_at = tournament.starts_at if competition.before_start else None
    has_begun = page.state.history.results or page.state.tables or not competition.is_open
    match = format_label(t, chosen.format) + "…" * bool(chosen.round_formats)
    rounds = page.to(t("📋 Rounds and standings"), Page.OPTIONS)
    zone = f"🌍 {_city(t, tournament.group.zone)}, {page.time(page.now)}"
    body = lines(
        bold(t("⚙️ Settings")),
        page.echo(action_name(t, ActionKind.START_TIME), starts_at),
        zone if tournament.group.time_zone else None,
    )
    return body, keyboard(
        page.setting(ActionKind.NAME, Page.NAME, page.text.title),
        page.setting(ActionKind.FORMAT, Page.FORMATS, match)
        * ("format" not in competition.fixed_settings or competition.knock_out_rounds > 0),
        page.setting(ActionKind.START_TIME, Page.START_TIME, page.time(starts_at))
        * (competition.before_start or not has_begun),
        page.toggle(actions.SetThirdPlace, on=chosen.third_place)
        * (competition.knock_out_rounds > 1),
        [rounds if "called_rounds" in competition.kind.options else None],
        [page.to(t("📝 Registration"), Page.REGISTRATION) if competition.is_open else None],
        page.setting(ActionKind.FEE, Page.FEE, tournament.fee and page.text.money(tournament.fee)),
        page.setting(ActionKind.NOTICE, Page.NOTICE, "✓" if tournament.notice else None),
        [page.to(t("🃏 At the table"), Page.PLAY)],
        page.back(),
    )


async def registration(page: PanelPage) -> Content:
    tournament, competition = page.tournament, page.state.competition
    rows = (
        page.toggle(actions.SetApproval, on=tournament.needs_approval),
        page.setting(ActionKind.CAP, Page.CAP, competition.settings.max_reentries)
        * competition.allows_reentry,
        page.setting(ActionKind.HOLD, Page.HOLD, competition.held or None),
        page.setting(ActionKind.CLOSING_TIME, Page.CLOSING_TIME, page.time(tournament.closes_at)),
    )
    closing = page.echo(action_name(page.t, ActionKind.CLOSING_TIME), tournament.closes_at)
    body = lines(bold(page.t("📝 Registration")), closing if competition.is_open else None)
    return body, keyboard(*rows * competition.is_open, page.back(Page.SETTINGS))


async def play(page: PanelPage) -> Content:
    t, tournament = page.t, page.tournament
    on_phones = (
        page.setting(
            ActionKind.TURN_CLOCK, Page.TURN_CLOCK, clock_name(t, tournament.turn_seconds)
        ),
        page.setting(ActionKind.NO_SHOW, Page.NO_SHOW, duration(tournament.no_show_seconds)),
        page.toggle(actions.SetReady, on=tournament.waits_for_ready),
        page.toggle(actions.SetTalk, on=tournament.talk_allowed),
        [page.to(action_name(t, ActionKind.GAME_OPTION), Page.GAME)],
    )
    length = tournament.round_minutes and duration(60 * tournament.round_minutes)
    in_a_room = (
        page.setting(ActionKind.TABLES, Page.TABLES, tournament.room_tables or "∞"),
        page.setting(ActionKind.ROUND_LENGTH, Page.ROUND_LENGTH, length),
    )
    return bold(t("🃏 At the table")), keyboard(
        *(in_a_room if tournament.cards else on_phones),
        page.setting(ActionKind.DEADLINE, Page.DEADLINES, len(tournament.round_deadlines) or None)
        * bool(page.state.competition.knock_out_rounds),
        page.back(Page.SETTINGS),
    )


async def game(page: PanelPage) -> Content:
    rows = []
    for n, option in enumerate(actions.GAME_OPTIONS):
        is_on = getattr(page.tournament.options, option)
        change = page.doing(actions.SetGameOption(option=n, on=not is_on))
        rows.append([switch(option_name(page.t, option), change, on=is_on)])
    note = page.t("For this tournament alone. Matches already under way keep theirs.")
    return _setting(page, ActionKind.GAME_OPTION, note, *rows)


async def name(page: PanelPage) -> Content:
    return _setting(page, ActionKind.NAME, page.t("Send me the tournament's name."))


async def cap(page: PanelPage) -> Content:
    t, chosen = page.t, page.state.competition.settings
    note = lines(t("How many times may each person enter again?"), pairs_needed(t, chosen))
    caps = [
        page.choice(
            "∞" if n is None else str(n), actions.SetCap(cap=n), chosen=n == chosen.max_reentries
        )
        for n in actions.CAPS
    ]
    return _setting(page, ActionKind.CAP, note, caps)


async def hold(page: PanelPage) -> Content:
    t, competition = page.t, page.state.competition
    holds = [
        page.choice(str(n), actions.HoldPlaces(places=n), chosen=n == competition.held)
        for n in _HOLDS[: competition.size - len(competition.entries) + 1]
    ]
    note = t("Once the other places have gone, a latecomer's entry comes to you for approval.")
    return _setting(page, ActionKind.HOLD, note, holds)


async def turn_clock(page: PanelPage) -> Content:
    t, turn = page.t, page.tournament.turn_seconds
    turns = [
        page.choice(clock_name(t, n), actions.SetTurnClock(seconds=n), chosen=n == turn)
        for n in TURN_CLOCKS
    ]
    return _setting(page, ActionKind.TURN_CLOCK, t("The time for a turn."), *in_rows(turns, 3))


async def no_show(page: PanelPage) -> Content:
    wait = page.tournament.no_show_seconds
    waits = [
        page.choice(duration(n), actions.SetNoShowTime(seconds=n), chosen=n == wait)
        for n in actions.NO_SHOW_TIMES
    ]
    note = page.t("How long to wait for a side that is missing, before it forfeits.")
    turn = clock_name(page.t, page.tournament.turn_seconds)
    to_turn = page.setting(ActionKind.TURN_CLOCK, Page.TURN_CLOCK, turn)
    return _setting(page, ActionKind.NO_SHOW, note, *in_rows(waits, 3), to_turn)


async def formats(page: PanelPage) -> Content:
    t, competition = page.t, page.state.competition

    def row(label: str, to_final: int | None) -> list[Button]:
        match = format_label(t, competition.settings.knock_out_format(to_final))
        return [page.to(f"{label}: {match}", Page.FORMAT, to_final)]

    rounds = (row(page.text.round(n), n) for n in reversed(range(competition.knock_out_rounds)))
    usual = row(t("All rounds"), None) * ("format" not in competition.fixed_settings)
    note = t("Matches already under way keep their format.")
    return _setting(page, ActionKind.FORMAT, note, usual, *rounds)


async def one_format(page: PanelPage) -> Content:
    t, chosen, to_final = page.t, page.state.competition.settings, page.at.subject
    title = t("All rounds") if to_final is None else page.text.round(to_final)
    match = chosen.knock_out_format(to_final)
    rows = format_rows(
        t,
        0 if match.exact else match.target,
        lambda to: page.doing(actions.SetMatchFormat(to_final=to_final, target=to)),
    )
    exact = page.at.but(page=Page.DEALS)
    rows.append([choice(t("A set number of deals…"), exact, chosen=match.exact)])
    if to_final in chosen.round_formats:
        rows.append([page.do(t("Same as the rest"), actions.SetMatchFormat(to_final=to_final))])
    return bold(title), keyboard(*rows, page.back(Page.FORMATS))


async def exact_deals(page: PanelPage) -> Content:
    to_final = page.at.subject
    match = page.state.competition.settings.knock_out_format(to_final)
    deals = [
        page.choice(
            str(n),
            actions.SetExactDeals(to_final=to_final, target=n),
            chosen=match.exact and n == match.target,
        )
        for n in EXACT_DEALS
    ]
    return page.t("How many deals? All are played, so a match may end level."), keyboard(
        *in_rows(deals, 3),
        page.toggle(actions.SetTiesStand, on=match.ties_stand),
        page.back(Page.FORMAT, to_final),
    )


async def deadlines(page: PanelPage) -> Content:
    rows, echoes = [], []
    for n in reversed(range(page.state.competition.knock_out_rounds)):
        name, at = page.text.round(n), page.tournament.round_deadlines.get(n)
        rows.append([page.to(f"{name}: {page.time(at)}", Page.DEADLINE, n)])
        echoes.append(page.echo(name, at))
    note = page.t("Players are reminded before it. When it passes, you decide the late matches.")
    return _setting(page, ActionKind.DEADLINE, lines(note, *echoes), *rows)


async def pick_time(page: PanelPage) -> Content:
    """The half hours to come, for the start, the close, or a round's date or deadline."""
    t, tournament, to_final = page.t, page.tournament, page.at.subject
    removal = time_setting(page.at, None)
    kind, offset = removal.kind, page.at.offset
    current = {
        ActionKind.START_TIME: tournament.starts_at
        if tournament.competition.before_start
        else None,
        ActionKind.CLOSING_TIME: tournament.closes_at,
        ActionKind.ROUND_DATE: tournament.round_dates.get(to_final or 0),
    }.get(kind, tournament.round_deadlines.get(to_final or 0))
    first = int(page.now // _SLOT_SECONDS) + 1 + offset
    moments = [_SLOT_SECONDS * slot for slot in range(first, first + _SLOTS_SHOWN)]
    local = {at: local_time(at, tournament.group) for at in moments}
    times = [
        page.choice(t.time(when), time_setting(page.at, at), chosen=at == current)
        for at, when in local.items()
    ]
    title = {
        ActionKind.DEADLINE: page.text.round(to_final or 0),
        ActionKind.ROUND_DATE: t("Round {number}", number=to_final),
    }.get(kind, action_name(t, kind))
    city = _city(t, tournament.group.zone)
    body = lines(
        bold(f"{title}: {page.time(current)}"),
        t("Pick a time, or send me one: 21:30, tomorrow 21:30 or 27/12 21:30."),
        f"📅 {t.short_day(local[moments[0]])} · {city}",
    )
    return body, keyboard(
        *in_rows(times, 3),
        [
            page.moved(t("‹ Earlier"), max(offset - _SLOTS_SHOWN, 0)) if offset else None,
            page.moved(t("Later ›"), offset + _SLOTS_SHOWN),
            page.moved(t("Next day »"), offset + _SLOTS_A_DAY),
        ],
        [page.do(t("Remove"), removal) if current else None, page.to(f"🌍 {city}", Page.TIME_ZONE)],
        page.back(PAGE_OF[kind]),
    )


async def time_zone(page: PanelPage) -> Content:
    t, current = page.t, page.tournament.group.zone
    zones = [
        page.choice(_city(t, zone), actions.SetZone(zone=zone), chosen=zone == current)
        for zone in OFFERED_ZONES
    ]
    note = lines(
        f"🌍 {_city(t, current)}, {page.time(page.now)}",
        t("Pick the group's time zone, or send me its city, such as Lisbon."),
    )
    return _setting(page, ActionKind.TIME_ZONE, note, *in_rows(zones, 2))


def time_setting(at: OpenPage, moment: int | None) -> OrganiserAction:
    """The action that sets the time which that page asks for."""
    if at.page is Page.DATE:
        return actions.SetRoundDate(number=at.subject or 0, at=moment)
    if at.page is Page.DEADLINE:
        return actions.SetRoundDeadline(to_final=at.subject or 0, at=moment)
    return (
        actions.SetStartTime(at=moment)
        if at.page is Page.START_TIME
        else actions.SetClosingTime(at=moment)
    )


def _setting(page: PanelPage, kind: ActionKind, note: str, *rows: Sequence[Button]) -> Content:
    back = page.back(_LISTED_ON.get(kind, Page.SETTINGS))
    return lines(bold(action_name(page.t, kind)), note), keyboard(*rows, back)


def _city(t: Texts, zone: str) -> str:
    city = city_of(zone)
    return {
        "Rome": t("Rome"),
        "London": t("London"),
        "New York": t("New York"),
        "Los Angeles": t("Los Angeles"),
        "Buenos Aires": t("Buenos Aires"),
        "Sydney": t("Sydney"),
    }.get(city, city)
