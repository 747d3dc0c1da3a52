from bot.texts.markup import bold, lines


class Privacy:
    what_is_kept = lines(
        f"🔐 {bold('What I keep about you')}",
        "• Your Telegram id, name, username, language and settings.",
        "• Your matches with every card played, your ratings and the coach's reviews.",
        "• Your tournament entries, invitations and placings, and what you did as an organiser.",
        "",
        "I keep no chat, phone number or photo. Your groups see your name and results, "
        "and whoever runs this bot can read its database.",
        "",
        "It all stays until you erase it.",
    )
    export = "📦 Export"
    erase = "🗑 Erase"
    exported = "📦 Your data. A deal's cards are in it once that deal has been played to the end."
    older_matches = "📦 Older matches"
    confirm = lines(
        f"🗑 {bold('Erase your data for good?')}",
        "You leave your tables and tournaments, and lose your ratings, titles and settings. "
        "In other people's histories you become “Player”. Messages already sent stay in their "
        "chats.",
    )
    yes_erase = "Yes, erase it"
    keep = "No, keep it"
    erased = "Your data is erased. If you write or tap again, I meet you as someone new."
