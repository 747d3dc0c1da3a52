"""Why the bot cannot run. Each message is one line that names the cause and the cure."""


class CannotRun(Exception):
    exit_code = 1


class BadSetting(CannotRun):
    exit_code = 2


def rejected_token() -> BadSetting:
    """PTB's own message holds the token."""
    return BadSetting(
        "BRISCOLA_TOKEN was rejected. Copy it again from @BotFather, "
        "and check BRISCOLA_API_URL if you have set that."
    )
