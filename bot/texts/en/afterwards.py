from bot.texts.markup import code


class Afterwards:
    """Records, the step-through and the coach's review."""

    look_back = "🔎 Look back"
    record = "📄 Record"
    review = "🎓 Review"
    close = "Close"
    sent_in_private = "It's in our private chat."
    not_finished = "A deal's cards stay secret until it has been played to the end."
    record_title = "Match record"
    unfinished_left_out = "The unfinished deal is left out."
    thinking = "The coach is going over your cards…"
    still_thinking = "The coach is still on it. One moment."
    no_cards_of_yours = "The computer chose all your cards in that deal."
    no_mistakes = "None of your cards clearly cost you anything. Well played!"
    judged_fairly = "Judged only on what you could see at the time."

    def record_seats(self, names: str) -> str:
        return f"Seats, from 0: {names}"

    def how_to_check(self, file_name: str) -> str:
        return f"To check the shuffles: {code(f'briscola replay {file_name}')}"

    def trick_of(self, trick: int, tricks: int) -> str:
        return f"trick {trick} of {tricks}"

    def keeps(self, cards: str) -> str:
        return f"(keeps {cards})"

    def taken(self, name: str, points: int) -> str:
        return f"✓ {name} takes it: {points} points"

    def review_title(self, deal: int) -> str:
        return f"Review of deal {deal}"

    def mistake(self, trick: int, played: str, better: str, cost: float) -> str:
        return (
            f"Trick {trick}: you played {played}.\n"
            f"With {better} you would win about {round(cost * 100)} more deals in 100."
        )

    def see_trick(self, trick: int) -> str:
        return f"🔎 Trick {trick}"

    def coach_gave_up(self, deal: int) -> str:
        return f"🔎 The coach is too busy to review deal {deal} now. Please ask again later."
