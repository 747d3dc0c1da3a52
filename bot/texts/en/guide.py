from bot.texts.markup import bold


class Guide:
    """Greetings, help and the rules."""

    short_description = "Briscola with your friends, right in your group."
    description = (
        "Play Briscola in your group, pair against pair, with your cards in private. "
        "Run a club's tournament, or practise against the computer."
    )
    hello_group = f"🃏 {bold('Briscola')} is here. Open a table, and your cards arrive in private."
    hello_person = f"🃏 {bold('Briscola')}: play the computer now, or your friends in a group."
    play_computer = "🤖 Play the computer"
    add_to_group = "👥 Add me to a group"
    tournament = "🏆 Tournament"
    rules = "📖 Rules"
    settings = "⚙️ Settings"
    help_title = "Every step has a button. These are the shortcuts:"
    card_order = "Strongest first"
    points = "points"
    on = "yes"
    off = "no"
    group_plays_with = "This group plays with"
    private_games_use = "Games against the computer use"

    def command(self, name: str) -> str:
        """What the command with this English name does."""
        return {
            "play": "Open a table",
            "join": "Take a seat",
            "hand": "Send my cards again",
            "leave": "Leave a table or a tournament",
            "cancel": "Close a table or a tournament",
            "tournament": "Open a tournament",
            "register": "Register with a partner",
            "reenter": "Enter again after a defeat",
            "bracket": "Show the bracket",
            "stats": "Ranking and figures",
            "rules": "How to play",
            "settings": "Language, cards and options",
            "privacy": "What is kept about me",
            "help": "All the commands",
        }[name]

    def cards_page(self, order: str) -> str:
        return (
            f"{bold('The cards')}\n"
            "Forty cards, four suits, 120 points. Strongest first, with their points:\n"
            f"{order}\nWhoever takes 61 points wins the deal. 60–60 is a draw."
        )

    def trick_page(self) -> str:
        return (
            f"{bold('A trick')}\n"
            "You hold three cards. One more lies face up: its suit is trumps, the briscola.\n"
            "In turn, play any card you like: nobody has to follow suit.\n"
            "The best trump on the table wins. If nobody trumps, the best card in the first "
            "card's suit wins.\nEveryone draws a card, and the trick's winner leads the next."
        )

    def match_page(self) -> str:
        return (
            f"{bold('A match')}\n"
            "Partners sit opposite each other and add up their points. Deals go on until a side "
            "has the wins, or the points, agreed at the start.\n"
            "Throw your aces and threes on your partner's tricks, and keep your trumps for the "
            "other side's.\nIf your time runs out, the computer plays that card for you."
        )
