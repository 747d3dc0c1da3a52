"""`briscola run`: the bot itself."""

import asyncio
import logging


def run() -> None:
    """Run the bot, with the settings in the environment or in .env."""
    from bot.app import running
    from bot.config import Settings

    logging.basicConfig(level=logging.INFO)
    logging.getLogger("httpx").setLevel(logging.WARNING)

    async def serve() -> None:
        async with running(Settings(_env_file=".env")) as app:
            await app.tasks.watch()

    asyncio.run(serve())
