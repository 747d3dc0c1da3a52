"""Compose's Caddy must serve the host of any address that the bot accepts."""

import os
import subprocess
from urllib.parse import urlsplit

import pytest

from bot.config import Settings
from bot.operations.environment import read_values, validate
from tests.support.shell import ROOT


def start_caddy(folder, address):
    """Runs the service's script, with a `caddy` that only prints its arguments."""
    compose = (ROOT / "deploy/compose.yaml").read_text()
    script = compose.split("      - |\n")[1].split("    ports:")[0].replace("$$", "$")
    (caddy := folder / "caddy").write_text('#!/bin/sh\necho "$@"\n')
    caddy.chmod(0o700)
    environment = {"ADDRESS": address, "PATH": f"{folder}:{os.environ['PATH']}"}
    return subprocess.run(["sh", "-c", script], env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    "address",
    [
        "https://cards.example.org",
        "https://cards.example.org/",
        "https://cards.example.org:443//",
        "HTTPS://Cards.Example.org/Briscola/",
        "https://cards.example.org/#",
        " “https://cards.example.org/” \r",
        "\u200bhttps://cards.example.org\u200b",
    ],
)
def test_caddy_serves_the_host_that_the_bot_links_to(tmp_path, monkeypatch, address):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BRISCOLA_TOKEN", "1:key")
    monkeypatch.setenv("BRISCOLA_WEB_URL", address)
    host = urlsplit(validate(Settings, read_values()).web_url).netloc

    caddy = start_caddy(tmp_path, address)

    assert caddy.stdout == f"reverse-proxy --from https://{host} --to bot:8080\n"


def test_with_no_address_it_names_the_setting(tmp_path):
    caddy = start_caddy(tmp_path, "")

    assert caddy.returncode
    assert "set BRISCOLA_WEB_URL" in caddy.stderr
