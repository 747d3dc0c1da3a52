from storage.table import Ending


class Play:
    you = "You"
    your_turn = "Your turn"
    against_computer = "vs the computer"
    deal_over = "Next deal in a moment"
    paused = "Paused"
    you_are_away = "You are away"
    away_note = "The computer plays your cards until you are back."
    paused_note = "Everyone is away. Play goes on when someone comes back."
    on_hold_note = "The organiser has paused play."
    held_for_winners = "The match is decided when one of the winners comes back."
    timed_out_note = "⏱ Time ran out, so the computer played your last card."
    away = "away"
    winning = "← winning"
    last_trick = "Last trick"
    no_stock = "last cards"
    points_so_far = "Points so far"
    shuffle = "Shuffle"
    you_won = "You won!"
    you_lost = "You lost"
    match_over = "Match over"
    replaced = "Someone else has taken over your seat."
    my_cards = "🃏 My cards"
    im_back = "🙋 I'm back"
    rematch = "🔁 Rematch"
    invite_substitute = "🆘 Find a substitute"
    concede = "🏳 Concede"
    confirm_concede = "Give the match to the other side?"
    yes_concede = "🏳 Yes, concede"
    play_on = "Play on"
    take_seat = "🪑 Take the seat"
    welcome_back = "Welcome back."
    gone_away = "You have left. The computer plays your cards until you tap “I'm back”."
    not_your_table = "You aren't playing at that table."
    not_your_turn = "It isn't your turn."
    not_your_card = "You don't hold that card."
    moved_on = "The table has moved on since that button. Use your newest cards."
    match_has_ended = "That match is over."
    is_paused = "The match is paused."
    partner_is_here = "Your partner is at the table."
    substitute_asked = "I've asked in the group."
    no_substitute_needed = "That seat no longer needs a substitute."
    has_seen_cards = "Whoever has already seen another hand here can't take another seat."
    hand_sent = "Your cards are in our private chat."

    def waiting_for(self, name: str) -> str:
        return f"{name} to play"

    def trump(self, card: str) -> str:
        return f"Trump: {card}"

    def cards_left(self, count: int) -> str:
        return f"{count} cards left"

    def you_drew(self, card: str) -> str:
        return f"You drew {card}"

    def you_played(self, card: str) -> str:
        return f"You played {card}"

    def holds(self, name: str, cards: str) -> str:
        return f"{name} holds {cards}"

    def time_to_play(self, duration: str) -> str:
        return f"⏱ {duration} to play"

    def deal(self, number: int) -> str:
        return f"Deal {number}"

    def deal_for_you(self, won: bool | None, points: str) -> str:
        return {True: "you won", False: "you lost", None: "a draw,"}[won] + f" {points}"

    def deal_won(self, names: str, points: str, players: int) -> str:
        return f"{names} {'take' if players == 4 else 'takes'} it {points}"

    def deal_drawn(self, points: str) -> str:
        return f"a draw, {points}"

    def match_won(self, names: str, players: int) -> str:
        return f"{names} {'win' if players == 4 else 'wins'} the match"

    def match_for_you(self, won: bool, players: int) -> str:
        return self.you_won if won else self.you_lost

    def ending(self, ending: Ending) -> str:
        return {
            Ending.PLAYED: "played out",
            Ending.CONCEDED: "conceded",
            Ending.FORFEITED: "by forfeit",
            Ending.CANCELLED: "closed",
            Ending.EXPIRED: "closed, as nobody was playing",
        }[ending]

    def substitute_wanted(self, name: str, absent: str) -> str:
        return f"🆘 {name} needs a partner in place of {absent}. Who takes over the hand?"

    def substituted(self, name: str, absent: str) -> str:
        return f"🔄 {name} takes over from {absent}."
