"""`briscola demo`: the real bot against the playground."""

import asyncio
import logging
import os
from contextlib import suppress
from typing import Annotated

import typer

DEFAULT_PORT = 8440


def demo(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=f"By default {DEFAULT_PORT}, or any that is free."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Play in a browser, in a local imitation of Telegram. Needs no token."""
    from bot.demo.club import PortInUse, serve_demo  # Spares the other commands its imports.

    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    ports = (DEFAULT_PORT, 0) if port is None else (port,)
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve_demo(ports, open_browser=not no_browser))
    except PortInUse as error:
        why = os.strerror(error.errno)
        typer.echo(f"Port {port} cannot be used ({why}). Choose another with --port.", err=True)
        raise typer.Exit(1) from None
