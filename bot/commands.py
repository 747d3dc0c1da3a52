"""The commands that people type, in the order of the menu."""

from dataclasses import dataclass

from bot.texts import CATALOGUES, Say


@dataclass(frozen=True, slots=True)
class CommandName:
    english: str  # Stands for the command everywhere in the code.
    spelling: Say
    description: Say
    in_private: bool = True  # Whether a private chat's menu lists it.


MENU = (
    CommandName("play", lambda t: t.context("command", "play"), lambda t: t("Open a table")),
    CommandName(
        "join", lambda t: t.context("command", "join"), lambda t: t("Take a seat"), in_private=False
    ),
    CommandName("hand", lambda t: t.context("command", "hand"), lambda t: t("Send my cards again")),
    CommandName(
        "leave",
        lambda t: t.context("command", "leave"),
        lambda t: t("Leave a table or a tournament"),
    ),
    CommandName(
        "cancel",
        lambda t: t.context("command", "cancel"),
        lambda t: t("Close a table or a tournament"),
        in_private=False,
    ),
    CommandName(
        "tournament",
        lambda t: t.context("command", "tournament"),
        lambda t: t("Open a tournament"),
        in_private=False,
    ),
    CommandName(
        "register",
        lambda t: t.context("command", "register"),
        lambda t: t("Register with a partner"),
        in_private=False,
    ),
    CommandName(
        "reenter",
        lambda t: t.context("command", "reenter"),
        lambda t: t("Enter again after a defeat"),
    ),
    CommandName(
        "bracket", lambda t: t.context("command", "bracket"), lambda t: t("Show the bracket")
    ),
    CommandName(
        "stats", lambda t: t.context("command", "stats"), lambda t: t("Ranking and figures")
    ),
    CommandName("rules", lambda t: t.context("command", "rules"), lambda t: t("How to play")),
    CommandName(
        "settings",
        lambda t: t.context("command", "settings"),
        lambda t: t("Language, cards and options"),
    ),
    CommandName(
        "privacy", lambda t: t.context("command", "privacy"), lambda t: t("What is kept about me")
    ),
    CommandName("help", lambda t: t.context("command", "help"), lambda t: t("All the commands")),
)


def command_named(typed: str) -> str | None:
    """The English name of the command that is spelt so in any language."""
    if typed == "start":
        return typed
    return next(
        (c.english for t in CATALOGUES.values() for c in MENU if c.spelling(t) == typed), None
    )
