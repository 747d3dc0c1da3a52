from engine.match import Format
from engine.players.levels import Level


class Common:
    nameless = "Player"
    untitled = "Group"
    back = "‹ Back"
    yes_close = "Yes, close it"
    keep = "No, keep it"
    old_button = "That button no longer works."
    went_wrong = "Something went wrong on my side, and nothing was changed. Please try again."
    too_fast = "That's too much at once. Give me a minute."
    only_in_groups = "That works in a group. Add me to one and try it there."
    only_admins = "Only the group's admins can do that."
    not_allowed_here = "This bot is private, and is not open to this group."
    open_chat = "▶️ Open the chat"
    link_expired = "That link has expired. Ask again in the group."
    link_not_yours = "That link was for someone else. To play, tap the buttons in your group."
    who_is_it = "I can't see who sent that. Tap the button to do it as yourself."
    it_is_me = "🙋 It's me"
    done_in_group = "Done. Have a look in the group."
    to_the_group = "💬 Group"

    def press_start(self, name: str) -> str:
        return f"{name}, your cards arrive in private: open the chat and press Start."

    def format(self, match: Format) -> str:
        if match.counts_points:
            return f"first to {match.target} points"
        return "one deal" if match.target == 1 else f"first to {match.target}"

    def format_button(self, match: Format) -> str:
        if match.counts_points:
            return f"{match.target} points"
        return "1 win" if match.target == 1 else f"{match.target} wins"

    def level(self, level: Level) -> str:
        return {Level.GOOD: "Regular", Level.STRONG: "Master"}.get(level, "Rookie")

    def pair(self, names: list[str]) -> str:
        return " & ".join(names)

    def table(self, number: int) -> str:
        return f"Table {number}"
