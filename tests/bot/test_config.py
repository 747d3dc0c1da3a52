import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.config import Address, BadSetting, Settings, name_of
from bot.operations.environment import read_values, unknown_settings, validate
from tests.support.shell import ROOT

TOKEN = "123456:AAH-key_0f-the-bot"
CLEAN = f"BRISCOLA_TOKEN={TOKEN}\nBRISCOLA_LANGUAGE=it\nBRISCOLA_DB=città.db\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("BRISCOLA_")]:
        monkeypatch.delenv(name)

    def load(saved, **environment):
        Path(".env").write_bytes(saved.encode() if isinstance(saved, str) else saved)
        for field, text in environment.items():
            monkeypatch.setenv(name_of(field), text)
        return validate(Settings, read_values())

    return load


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("=", " = ").replace("\n", "  \n\n"),
        CLEAN.replace("=", "\xa0=\xa0").replace("\n", "\u200b\n"),
        CLEAN.replace("BRISCOLA", "  export BRISCOLA"),
        CLEAN.replace("=", '="').replace("\n", '" # mine\n'),
        CLEAN.replace("=", "='").replace("\n", " '\n"),
        CLEAN.replace("=", "=“").replace("\n", "”\n"),
        CLEAN.replace("BRISCOLA_TOKEN=", "briscola_token=bot").replace("=it", "=IT"),
        CLEAN.replace("=it", "=Italiano") + "BRISCOLA_WEBHOOK_URL=\nOTHER=1\nnot a setting",
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(load, saved):
    settings = load(saved)

    assert settings.token.get_secret_value() == TOKEN
    assert (settings.language, settings.db, settings.webhook_url) == ("it", Path("città.db"), None)


def test_a_file_that_is_not_text_is_named(load):
    with pytest.raises(BadSetting, match=r"^\.env is not plain text"):
        load(bytes(range(256)))


def test_a_start_loads_no_library_that_is_seldom_needed(tmp_path):
    (tmp_path / ".env").write_text(CLEAN, encoding="utf-8")
    code = (
        "import sys, bot.cli.process; from bot.operations.environment import read_values;"
        "print(read_values()['language'], *sys.modules)"
    )
    environment = {name: text for name, text in os.environ.items() if "BRISCOLA_" not in name}
    language, *loaded = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path, env=environment, text=True
    ).split()

    assert language == "it"
    assert {"chardet", "clevercsv", "python_calamine", "rustworkx", "segno"}.isdisjoint(loaded)


def test_the_environment_wins_unless_it_is_empty(load):
    settings = load(CLEAN, language='"en"\r', db="")

    assert (settings.language, settings.db) == ("en", Path("città.db"))


@pytest.mark.parametrize(
    ("field", "text", "value"),
    [
        ("api_url", "http://127.0.0.1:81/bot/", "http://127.0.0.1:81"),
        ("groups", "-1001, -22 ;−3", {-1001, -22, -3}),
        ("groups", "[-5]", {-5}),
        ("health_listen", "9000", Address("127.0.0.1", 9000)),
        ("health_listen", "0.0.0.0:9000", Address("0.0.0.0", 9000)),
        ("webhook_listen", "[::1]:9000", Address("::1", 9000)),
        ("db", "~/a.db", Path.home() / "a.db"),
    ],
)
def test_a_value_is_read_as_it_was_meant(load, field, text, value):
    assert getattr(load(CLEAN, **{field: text}), field) == value


@pytest.mark.parametrize(
    ("field", "text"),
    [
        *((field, TOKEN) for field in Settings.model_fields if field != "token"),
        ("token", TOKEN + " and more"),
        ("token", TOKEN.split(":")[1]),
        ("language", "fr"),
        ("groups", "1001"),
        ("groups", ","),
        ("health_listen", "65536"),
        ("api_url", "http://127.0.0.1:port"),
        ("webhook_url", "bot.example.org"),
        ("db", ":memory:"),
    ],
)
def test_a_bad_value_is_named_and_never_repeated(load, field, text):
    with pytest.raises(BadSetting, match=f"^{name_of(field)} [^\n]*$") as refusal:
        load(CLEAN, **{field: text})

    assert "AAH" not in str(refusal.value)


@pytest.mark.parametrize(
    "line", [f"BRISCOLA_TOKEN: {TOKEN}", f'BRISCOLA_TOKEN="{TOKEN}', f"BRISCOLA_TOKEN:{TOKEN}"]
)
def test_a_broken_line_is_named_by_its_number(load, line):
    with pytest.raises(BadSetting, match=r"^\.env, line 3: write BRISCOLA_TOKEN=value, [a-z .]*$"):
        load(f"# Mine\n\n{line}\n")


def test_a_misspelt_name_is_pointed_out(load):
    load(CLEAN + "BRISCOLA_GROUP=-5")

    assert unknown_settings(read_values()) == [
        "BRISCOLA_GROUP is not a setting. Did you mean BRISCOLA_GROUPS?"
    ]


def test_the_example_file_is_valid_with_every_line_in_use(load):
    example = (ROOT / "deploy/env.example").read_text().replace("#BRISCOLA", "BRISCOLA")

    assert load(example, token=TOKEN).webhook_url
    assert unknown_settings(read_values()) == []


def test_the_manual_lists_every_setting_and_no_other():
    listed = re.findall(r"^\| `(BRISCOLA_\w+)`", (ROOT / "docs/operators.md").read_text(), re.M)

    assert sorted(listed) == sorted(map(name_of, Settings.model_fields))
