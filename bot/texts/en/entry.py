class Entry:
    """Finding a partner, entering, waiting, and entering again."""

    reenter = "↻ Re-enter"
    accept = "✅ Accept"
    decline = "No, thanks"
    new_partner = "🔀 New partner"
    take_back = "✖️ Take it back"
    go_home = "🏠 I'm done"
    withdraw = "🚪 Withdraw"
    yes_withdraw = "🚪 Yes, withdraw"
    stay = "No, we stay"
    you_are_in = "You're in."
    asked_organiser = "You have both agreed. The organiser still has to approve your entry."
    rejected = "The organiser has not approved your entry."
    looking = "You are looking for a partner. A friend can pick you in the group."
    single = "You'll be paired with the next player who has no partner."
    taken_back = "Taken back."
    declined = "I've told them."
    gone_home = "Thanks for playing. If you change your mind, you're welcome back."
    withdrawn = "Your entry has been withdrawn."
    replaced = "🔄 A substitute has your place in the pair."
    not_entered = "You haven't entered."
    third_place_at_stake = "If you enter again, you give up the match for third place."
    from_round_one = "You can enter again, from the first round."
    many_places = "There are plenty of places left"
    last_place = "Only one place is left!"
    opponents_soon = "Your cards will arrive here, with a sound."
    for_the_draw = "The draw is made when every place is taken, or registration closes."
    own_partner = "You can't be your own partner. Name someone else, or tap Register."
    bot_partner = "A bot or a channel can't be your partner. Name a person, or tap Register."
    who_is_that = "Name your partner as @username, reply to a message of theirs, or tap Register."
    still_in = "You are still in the tournament, so you can't enter again yet."
    no_place = "The last place has gone: registration is closed."
    only_held = "The places that are left are held for latecomers."
    closed = "Registration is closed."
    own_cap = "You have used all your re-entries."
    never_entered = "You haven't played in this tournament yet. Register first."
    invitation_gone = "That invitation is no longer open."
    not_for_you = "That invitation is for someone else."
    not_your_entry = "You aren't in that pair, or it is already out."

    def reenter_with(self, name: str) -> str:
        return f"↻ Re-enter with {name}"

    def invitation(self, invitee: str, inviter: str) -> str:
        return f"🤝 {invitee}, will you play the tournament with {inviter}?"

    def invites_you(self, name: str) -> str:
        return f"🤝 {name} asks you to be their partner."

    def wants_to_go_again(self, name: str) -> str:
        return f"🤝 {name} wants to go again. Only your tap is missing."

    def awaiting(self, name: str) -> str:
        return f"⏳ Waiting for {name} to say yes. No place is held until then."

    def how_to_pair(self, label: str) -> str:
        return f"Now your partner taps “{label}” under the tournament's message, and you confirm."

    def cannot_play(self, name: str) -> str:
        return f"{name} can't play with you this time."

    def already_in(self, name: str) -> str:
        return f"{name} is already in the tournament."

    def already_asked(self, name: str) -> str:
        return f"{name} already has an entry waiting for the organiser."

    def cap_reached(self, name: str) -> str:
        return f"{name} has used all their re-entries."

    def in_with(self, name: str, *, again: bool) -> str:
        return f"↻ You're back in, with {name}." if again else f"✅ You're in, with {name}."

    def through(self, name: str) -> str:
        return f"✅ You and {name} are through."

    def next_match(self, stage: str) -> str:
        return f"Next: {stage}"

    def meets(self, pair: str) -> str:
        return f"You meet {pair}."

    def awaits_match(self, match: str) -> str:
        return f"Your opponents come from this match:\n{match}"

    def awaits_matches(self, count: int) -> str:
        matches = "a match" if count == 1 else f"{count} matches"
        return f"You are waiting for {matches} in play."

    def awaits_entries(self, count: int) -> str:
        if count == 1:
            return "One more pair has to enter first."
        return f"{count} more pairs have to enter first."

    def about(self, duration: str) -> str:
        return f"⏱ About {duration} to wait."

    def out(self, stage: str) -> str:
        return f"You're out · {stage}"

    def lost_to(self, pair: str, margin: str) -> str:
        return f"You lost to {pair} {margin}."

    def placed(self, place: int) -> str:
        return {1: "🏆 You are the champions!", 2: "🥈 Second place!"}.get(place, "🥉 Third place!")

    def places_left(self, places: int) -> str:
        return f"{places} places are left"

    def reentries_left(self, count: int) -> str:
        return f"Re-entries you have left: {count}."

    def confirm_withdrawal(self, pair: str) -> str:
        return f"Withdraw {pair} from the tournament? It goes for both of you."
