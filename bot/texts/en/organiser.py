from storage.tournaments.logbook import Deed


class Organiser:
    """The organiser's panel."""

    panel_sent = "The panel is in our private chat."
    only_organisers = "Only the tournament's organiser, or one of the group's admins, can do that."
    ready = "It runs by itself: everything here is optional."
    settings = "⚙️ Settings"
    pairs = "👥 Pairs"
    matches = "🃏 Matches"
    close = "🔒 Close registration"
    pause = "⏸ Pause"
    resume = "▶️ Resume"
    undo = "↩️ Undo"
    export = "📄 CSV"
    log = "📜 Log"
    cancel = "✖️ Call it off"
    none = "none"
    remove = "Remove"
    earlier = "‹ Earlier"
    later = "Later ›"
    next_day = "Next day »"
    all_rounds = "All rounds"
    as_the_rest = "Same as the rest"
    done = "Done."
    ask_name = "Send me the tournament's name."
    ask_time = "Pick a time, or send me one: 21:30, tomorrow 21:30 or 27/12 21:30."
    ask_zone = "Pick the group's time zone, or send me its city, such as Lisbon."
    ask_cap = "How many times may each person enter again?"
    ask_format = "Matches already under way keep their format."
    ask_clocks = "Top: the time for a turn. Below: how long to wait for a pair that is missing."
    ask_deadline = "Players are reminded before it. When it passes, you decide the late matches."
    ask_hold = "Once the other places have gone, a latecomer's entry comes to you for approval."
    bad_name = "That name has nothing to read in it. Send me another."
    bad_time = "I can't read that time. Try 21:30, tomorrow 21:30 or 27/12 21:30."
    past_time = "That time has already passed."
    bad_zone = "I don't know that time zone. Try a big city near you, such as Rome or New York."
    too_late = "It's too late for that: play has gone too far."
    too_few = "A tournament needs at least two pairs."
    moved_on = "The tournament has moved on since that button."
    approve = "✅"
    approve_paid = "✅💶 Paid"
    reject = "✖️ Turn down"
    paid = "Paid"
    no_requests = "No entry is waiting for approval."
    requests_note = "✅ approves. 💶 approves and ticks the entry as paid. ✖️ turns it down."
    no_matches = "No match is being played."
    holding_up = "Slowest first"
    deserted = "everyone is away"
    between_deals = "between deals"
    both_forfeit = "🏳 Both forfeit"
    withdraw = "🚪 Withdraw the pair"
    ask_group = "📣 Ask in the group"
    take_place = "🪑 I'll take the place"
    nothing_to_undo = "There is no forfeit or withdrawal to undo."
    undo_note = "Which shall I take back? The match goes on from where it stopped."
    confirm_cancel = "Cancel the tournament for everyone? Its matches stop. This can't be undone."
    yes_cancel = "Yes, cancel it"
    with_byes = "🔒 Close, with byes"
    with_computers = "🤖 Fill with computer pairs"
    close_intro = "If you close now:"
    drawn_by_lot = "The lot decides who meets whom, and who gets a bye."
    play_goes_on = "Matches in play go on. Pairs with the fewest wins meet first:"
    winners_of = "winners of"
    stalled = "⏳ No match can start."
    start_is_short = "🕘 It's time to start, but the bracket isn't full."
    could_not_close = "🔒 It's closing time, but fewer than two pairs have entered."
    see_options = "What now?"
    csv_caption = "Entries and results, one row for each entry."
    csv_separator = ","
    yes = "yes"
    no = "no"

    def deed(self, deed: Deed) -> str:
        return {
            Deed.OPEN: "Opened",
            Deed.NAME: "Name",
            Deed.CAP: "Cap on re-entries",
            Deed.THIRD_PLACE: "Match for third place",
            Deed.FORMAT: "Match format",
            Deed.TURN_CLOCK: "Turn clock",
            Deed.NO_SHOW: "No-show time",
            Deed.START_TIME: "Starting time",
            Deed.CLOSING_TIME: "Closing time",
            Deed.DEADLINE: "Round deadlines",
            Deed.TIME_ZONE: "Time zone",
            Deed.APPROVAL: "Approve each entry",
            Deed.HOLD: "Held places",
            Deed.APPROVE: "Entry approved",
            Deed.REJECT: "Entry turned down",
            Deed.PAID: "Paid",
            Deed.CLOSE: "Registration closed",
            Deed.PAUSE: "Paused",
            Deed.RESUME: "Resumed",
            Deed.FORFEIT: "Forfeit",
            Deed.DOUBLE_FORFEIT: "Double forfeit",
            Deed.WITHDRAW: "Withdrawal",
            Deed.SUBSTITUTE: "Substitute",
            Deed.CALL_SUBSTITUTE: "Call for a substitute",
            Deed.UNDO: "Forfeit undone",
            Deed.CANCEL: "Cancelled",
        }[deed]

    def csv_columns(self) -> tuple[str, ...]:
        return (
            *("Entry", "Time", "Player 1", "Entries by player 1", "Player 2"),
            *("Entries by player 2", "Substitutes", "Re-entry", "Paid", "Wins", "Last round"),
            *("Place", "Results"),
        )

    def city(self, english: str) -> str:
        return english

    def requests(self, count: int) -> str:
        return f"📝 To approve: {count}"

    def asks_to_enter(self, pair: str) -> str:
        return f"📝 {pair} ask to enter."

    def needs_entries(self, count: int) -> str:
        return f"Entries still needed to fill the bracket: {count}."

    def could_reenter(self, names: str) -> str:
        return f"Could enter again: {names}."

    def waits_for(self, name: str, duration: str) -> str:
        return f"waiting for {name}, {duration}"

    def forfeits(self, pair: str) -> str:
        return f"🏳 {pair} forfeit"

    def replace(self, name: str) -> str:
        return f"🔄 Replace {name}"

    def who_replaces(self, name: str) -> str:
        return f"Who takes over from {name}? Pick someone who is free, or ask in the group."

    def substitute_wanted(self, leaving: str, partner: str) -> str:
        return f"🆘 {partner} needs a partner in place of {leaving}. Who steps in?"

    def entries_of(self, name: str, count: int) -> str:
        return f"{name}: 1 entry" if count == 1 else f"{name}: {count} entries"

    def shrinks(self, size: int) -> str:
        return f"The bracket shrinks to {size} places."

    def empty_places(self, count: int) -> str:
        return f"Empty places, for byes or computer pairs: {count}."

    def unplayed_finalists(self, pair: str) -> str:
        return f"⚠️ With byes, {pair} would be in the final without a win. Computer pairs avoid it."

    def already_played(self, match: str) -> str:
        return f"Too late to undo: a card has been played in a later match. {match}"

    def entry_removed(self, pair: str) -> str:
        return f"The later entry of {pair} is taken back."

    def table_deserted(self, match: str) -> str:
        return f"💤 Everyone is away, so this match has paused.\n{match}"

    def deadline_passed(self, stage: str, count: int) -> str:
        return f"📅 {stage}: the deadline has passed. Matches not decided yet: {count}."
