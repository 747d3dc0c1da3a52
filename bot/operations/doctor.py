"""The checks of `briscola doctor`. They can be made while the bot runs."""

import os
from collections.abc import Iterator
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import ClientError, ClientSession, ClientTimeout, WSServerHandshakeError
from telegram import User, WebhookInfo
from telegram.error import InvalidToken, TelegramError

from bot.chat.api import new_bot
from bot.config import CannotRun, Settings, rejected_token
from bot.operations import open_files
from bot.operations.serving import listen, serving
from bot.web.server import PROOF_PATH, SOCKET_PATH, proof_application
from storage.errors import BadFile
from storage.files import is_new
from storage.opening import check_sqlite, inspect, is_in_use

_MOST_GROUPS = 20
_WEB_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Finding:
    """One line of the doctor's report."""

    words: str
    is_fine: bool = True


def _fault(words: object) -> Finding:
    return Finding(str(words), is_fine=False)


def check_settings(unknown: list[str]) -> list[Finding]:
    """Reports the sentences from `unknown_settings` as faults, or says that all is well."""
    return [*map(_fault, unknown)] or [Finding("The settings are valid.")]


def check_machine(settings: Settings) -> Iterator[Finding]:
    """Checks the database and, unless a bot is running on it, the ports."""
    try:
        check_sqlite(settings.db)
        yield from _check_database(settings.db)
        if is_in_use(settings.db):
            yield Finding("A bot is running on this database.")
            return
    except BadFile as error:
        yield _fault(error)
    has_own_web_port = settings.web_url and not settings.web_shares_webhook_port
    ports = {
        "webhook_listen": settings.webhook_listen if settings.webhook_url else None,
        "web_listen": settings.web_address if has_own_web_port else None,
        "health_listen": settings.health_listen,
    }
    for setting, address in ports.items():
        if address:
            try:
                with closing(listen(address, setting)):
                    yield Finding(f"{address} is free to listen on.")
            except CannotRun as error:
                yield _fault(error)


async def check_telegram(settings: Settings) -> list[Finding]:
    """Checks the token and the webhook."""
    bot = new_bot(settings.token.get_secret_value(), settings.api_url)
    try:
        async with bot:
            return [_check_bot(bot.bot), _check_webhook(await bot.get_webhook_info(), settings)]
    except InvalidToken:
        return [_fault(rejected_token())]
    except TelegramError as error:
        why = f"Telegram cannot be reached ({error}), so the token and the webhook are unchecked."
        return [_fault(f"{why} Check the network, and BRISCOLA_API_URL if you have set that.")]


async def check_web(settings: Settings) -> list[Finding]:
    """Checks the pages' public address and the limit on open files, if there are pages."""
    if settings.web_url is None:
        return []
    async with AsyncExitStack() as stack:
        with suppress(CannotRun):  # Then the bot is running, and answers for itself.
            port = stack.enter_context(listen(settings.web_address, "web_listen"))
            await stack.enter_async_context(serving(proof_application(settings), port))
        return [await _check_web_address(settings), _check_open_files()]


async def _check_web_address(settings: Settings) -> Finding:
    url, wanted = settings.web_url, settings.web_proof
    cure = (
        "Check BRISCOLA_WEB_URL, its certificate, and that its proxy passes requests and "
        f"WebSockets on to {settings.web_address}."
    )
    try:
        async with (
            ClientSession(timeout=ClientTimeout(total=_WEB_SECONDS)) as session,
            session.get(f"{url}{PROOF_PATH}", allow_redirects=False) as response,
        ):
            if await response.content.read(len(wanted)) != wanted.encode():
                return _fault(f"{url} answers ({response.status}), but is not this bot. {cure}")
            async with session.ws_connect(f"{url}{SOCKET_PATH}"):
                return Finding(f"{url} reaches this bot.")
    except WSServerHandshakeError:
        return _fault(f"{url} reaches this bot, but not by WebSocket. {cure}")
    except (ClientError, TimeoutError) as error:
        return _fault(f"{url} cannot be reached ({str(error) or 'no answer'}). {cure}")


def _check_open_files() -> Finding:
    limit = open_files.raise_limit()
    if limit is None or limit >= open_files.ENOUGH:
        return Finding("The limit on open files is high enough.")
    return _fault(
        f"The limit on open files is {limit}, and each open page takes one. Raise it to "
        f"{open_files.ENOUGH} or more, with `ulimit -n`, systemd's LimitNOFILE or Docker's ulimits."
    )


def _check_database(path: Path) -> Iterator[Finding]:
    folder, exists = path.resolve().parent, os.access(path, os.F_OK)
    if not os.access(f"{folder}/", os.W_OK) or (exists and not os.access(path, os.W_OK)):
        yield _fault(
            f"{path} cannot be written. Make its folder, and give both to the bot's user, "
            "or change BRISCOLA_DB."
        )
    elif is_new(path):
        yield Finding(f"{path} does not exist yet. The first run makes it.")
    else:
        groups = inspect(path, _MOST_GROUPS)
        yield Finding(f"{path} is intact.")
        for chat_id, title in groups:
            yield Finding(f"Group {chat_id} is {title}")


def _check_bot(me: User) -> Finding:
    if me.can_join_groups is False:
        return _fault(f"@{me.username} may not join groups. Send /setjoingroups to @BotFather.")
    return Finding(f"The token is that of @{me.username}.")


def _check_webhook(info: WebhookInfo, settings: Settings) -> Finding:
    if not info.url:
        wanted = settings.webhook_url
        return Finding(f"No webhook is set{'. The next run sets it' if wanted else ''}.")
    host = urlsplit(info.url).hostname  # The rest of another program's address may be its secret.
    if info.url != settings.webhook_url:
        return _fault(
            f"A webhook at {host} gets this bot's updates, and is not BRISCOLA_WEBHOOK_URL. "
            "Stop the program behind it; `briscola run` then takes the updates over."
        )
    if info.pending_update_count and info.last_error_message:
        return _fault(
            f"Telegram cannot deliver to the webhook ({info.last_error_message}). Check that the "
            f"bot is running, and that {host} passes requests on to {settings.webhook_listen}."
        )
    return Finding(f"The webhook is set, at {host}.")
