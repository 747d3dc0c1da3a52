from engine.bracket import Kind


class Tournament:
    """The menu that opens one, and all that its group reads."""

    title = "Tournament"
    new = "New tournament"
    menu_guide = "👇 How many pairs do you expect? Then pick the places and the match."
    open_it = "✅ Open registration"
    open_one = "🏆 Open a tournament"
    never_mind = "✖️ Never mind"
    none_here = "There is no tournament here yet."
    none_yours = "You aren't in any tournament. They are opened in a group, with /tournament."
    already_open = "This group already has a tournament going. Its organiser can /cancel it."
    not_your_menu = "That menu is someone else's. /tournament opens your own."
    bad_arguments = "Try /tournament for a menu, or /tournament 16 reentry 3: size, kind and match."
    is_over = "That tournament is over."
    register = "✍️ Register"
    pair_me = "🎲 Any partner"
    bracket = "📊 Bracket"
    organiser = "⚙️ Organiser"
    refresh = "🔄 Refresh"
    paused = "⏸ The organiser has paused the tournament."
    resumed = "▶️ The tournament goes on."
    cancelled = "✖️ The tournament is cancelled."
    closed = "🔒 Registration is closed."
    filled = "🔒 Every place is taken: registration is closed."
    closed_early = "🔒 Registration is closed, and the empty places are settled. See /bracket."
    begins = "🔔 Play begins."
    approval_needed = "The organiser approves each entry."
    entered = "Entered"
    looking = "Looking for a partner"
    invited = "Waiting for a yes"
    to_approve = "Waiting for the organiser"
    first_two_play = "The first two pairs play as soon as they have entered."
    next_two_play = "The next two pairs to enter play each other."
    drawn_when_full = "The draw is made when the last place is taken."
    not_drawn = "The draw has not been made yet."
    no_entries = "Nobody has entered yet."
    champions = "Champions"
    no_champions = "Nobody won the final."
    third_place = "Third place"
    early_matches = "Early matches"
    last_rounds = "Last rounds"
    against = "vs"
    bye = "bye"
    free_place = "free place"
    to_be_decided = "to be decided"
    by_forfeit = "by forfeit"
    both_forfeit = "both forfeit"
    forfeit_mark = "F"
    reentry_key = "↻ re-entry"
    live_key = "● live"

    def kind(self, kind: Kind) -> str:
        return "Re-entry" if kind is Kind.REENTRY else "Fixed"

    def kind_note(self, kind: Kind) -> str:
        if kind is Kind.REENTRY:
            return "Matches start as pairs enter. Lose, and you can enter again while places last."
        return "Everyone registers first, then the draw is made. Lose, and you're out."

    def size(self, kind: Kind, size: int) -> str:
        return f"{size} entries" if kind is Kind.REENTRY else f"{size} pairs"

    def expected(self, pairs: int) -> str:
        return f"{pairs} pairs"

    def likely_length(self, pairs: int, duration: str) -> str:
        return f"⏱ With {pairs} pairs, it takes about {duration}."

    def needs_pairs(self, size: int, pairs: int) -> str:
        return f"To fill {size} places it takes at least {pairs} different pairs."

    def will_not_fill(self, entries: int) -> str:
        return f"⚠️ Expect only {entries} entries: you would close registration early."

    def too_small(self, left_out: int) -> str:
        return f"⚠️ Not enough places: {left_out} of the pairs would be left out."

    def shorter(self, choice: str) -> str:
        return f"⚡ Shorter: {choice}"

    def bad_size(self, nearest: tuple[int, ...]) -> str:
        sizes = " or ".join(map(str, nearest))
        return f"A bracket's size is a power of two, from 2 to 256. How about {sizes}?"

    def round(self, number: int, to_final: int | None) -> str:
        names: dict[int | None, str] = {0: "Final", 1: "Semi-final", 2: "Quarter-final"}
        return names.get(to_final, f"Round {number}")

    def part(self, number: int, parts: int) -> str:
        return f"Part {number} of {parts}"

    def taken(self, entries: int, size: int) -> str:
        return f"{entries} of {size}"

    def places_left(self, places: int) -> str:
        return "1 place left" if places == 1 else f"{places} places left"

    def held(self, places: int) -> str:
        return f"{places} held for latecomers"

    def cap(self, most: int) -> str:
        return f"Re-entries: at most {most} each."

    def starts(self, time: str) -> str:
        return f"🕘 Play starts: {time}"

    def closes(self, time: str) -> str:
        return f"🔒 Registration closes: {time}"

    def deadline(self, stage: str, time: str) -> str:
        return f"📅 {stage}: to be played by {time}"

    def next_meets(self, pair: str) -> str:
        return f"The next pair to enter plays {pair} at once."

    def more(self, count: int) -> str:
        return f"… and {count} more"

    def to_come(self, count: int) -> str:
        return "1 match to come" if count == 1 else f"{count} matches to come"

    def with_partner(self, name: str) -> str:
        return f"🤝 With {name}"

    def entered_again(self, pair: str) -> str:
        return f"↻ {pair} are back in"

    def beat(self, winners: str, losers: str, margin: str) -> str:
        return f"{winners} beat {losers} {margin}"

    def round_over(self, stage: str) -> str:
        return f"☑️ {stage}: all matches are decided."

    def withdrew(self, pair: str) -> str:
        return f"🚪 {pair} have withdrawn."

    def starting_soon(self, time: str) -> str:
        return f"🔔 Play starts soon: {time}."

    def closing_soon(self, time: str) -> str:
        return f"🔔 Last call: registration closes soon, {time}."

    def decided_by(self, name: str, what: str) -> str:
        return f"⚖️ {name}, as organiser: {what}"
