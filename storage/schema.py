"""Brings a database to the newest schema. A released migration is never edited: add another."""

from importlib.resources import files

import aiosqlite

from storage.errors import CannotOpen


def migrations() -> list[str]:
    """The script at index n takes a database from version n to n + 1."""
    scripts = sorted((files("storage") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


async def migrate(connection: aiosqlite.Connection) -> None:
    scripts = migrations()
    ((found,),) = await connection.execute_fetchall("PRAGMA user_version")
    if found > len(scripts):
        raise CannotOpen(
            f"written by a newer release (schema {found}, not {len(scripts)}); upgrade the bot"
        )
    for version, script in enumerate(scripts[found:], found + 1):
        # `executescript` commits first, so the transaction has to be inside the script.
        await connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {version}; COMMIT;")
