"""The real bot as a process."""

import argparse
import logging
from dataclasses import replace
from random import Random
from typing import Any

import bot.cli  # noqa: F401 (start-up and memory are to include what `briscola run` loads)
from bot.app import Parts
from bot.cli.process import run_until_stopped
from bot.config import Settings


def serve(options: argparse.Namespace) -> None:
    logging.disable(logging.INFO)
    parts = Parts(random=Random(1), paced=not options.unpaced, guards_taps=not options.unpaced)
    if options.text:
        parts = replace(parts, new_painter=None)
    pages: dict[str, Any] = {}
    if port := options.web_port:
        pages = {"web_url": f"http://127.0.0.1:{port}", "web_listen": f"127.0.0.1:{port}"}
    settings = Settings(token=options.token, api_url=options.url, db=options.database, **pages)
    run_until_stopped(settings, parts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("token", "url", "database"):
        parser.add_argument(name)
    for flag in ("--unpaced", "--text"):
        parser.add_argument(flag, action="store_true")
    parser.add_argument("--web-port", type=int)
    serve(parser.parse_args())
