"""`briscola run`, `doctor` and `backup`, as an operator meets them."""

import socket
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from bot.playground.webhook import Target
from tests.support.shell import free_port, until, webhook_settings


@pytest.fixture
def briscola(briscola):
    """Each run is a fork, unless the test says otherwise."""
    return partial(briscola, forked=True)


async def refusal(program):
    await program.ended()
    assert (program.out, len(program.err)) == ([], 1), program.err
    return program.code, program.err[0]


async def test_it_tells_its_version(briscola):
    program = await (await briscola("--version", forked=False)).ended()

    assert program.code == 0
    assert program.out[0].startswith("briscola 0.")


@pytest.mark.parametrize(
    ("settings", "code", "words"),
    [
        ({"token": ""}, 2, "BRISCOLA_TOKEN is not set"),
        ({"token": "1:wrong-key"}, 2, "BRISCOLA_TOKEN was rejected"),
        ({"db": "no/such/folder.db"}, 1, "no/such/folder.db cannot be written"),
    ],
)
async def test_what_keeps_it_from_starting_gets_one_line(briscola, settings, code, words):
    exit_code, line = await refusal(await briscola("run", **settings))

    assert exit_code == code
    assert line.startswith(words)
    assert "wrong-key" not in line


async def test_a_port_in_use_gets_one_line_even_with_no_network(briscola, telegram):
    telegram.faults.outage = True
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, line = await refusal(await briscola("run", health_listen=taken.getsockname()[1]))

    assert code == 1
    assert "already in use" in line
    assert "BRISCOLA_HEALTH_LISTEN" in line


async def test_with_no_network_it_waits_and_says_so(briscola, telegram, http):
    telegram.faults.outage, port = True, free_port()
    bot = await (await briscola("run", health_listen=port, forked=False)).logs("cannot be reached")
    async with http.get(f"http://127.0.0.1:{port}/health") as response:
        assert response.status == 503

    telegram.faults.outage = False

    await bot.logs("Running as @BriscolaBot")
    async with http.get(f"http://127.0.0.1:{port}/health") as response:
        assert response.status == 200


@pytest.mark.parametrize("mode", [dict, webhook_settings])
async def test_a_running_bot_keeps_others_off_can_be_examined_and_stops_on_sigterm(
    briscola, telegram, tmp_path, mode
):
    settings = mode()
    bot = await (await briscola("run", **settings)).logs("Running as")
    anna = telegram.add_person("Anna")
    anna.start()
    group = telegram.add_group("Bar\nSport", [anna])
    anna.say(group, "/play")
    await until(lambda: group.bot_messages)

    second = await briscola("run", **settings)
    doctor = await briscola("doctor", **settings)
    backup = await briscola("backup", "copy.db", token="")
    assert await refusal(second) == (
        1,
        "briscola.db is in use by another `briscola run`. Stop that first.",
    )
    assert (await doctor.ended()).code == 0
    assert f"ok   Group {group.id} is Bar?Sport" in doctor.out
    assert (await backup.ended()).code == 0
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("SELECT status FROM tables").fetchall() == [("open",)]

    bot.process.terminate()
    assert (await bot.ended()).code == 0
    assert bot.err[-1].endswith("INFO Stopped.")
    assert not (tmp_path / "briscola.db-wal").exists()
    assert not bot.logged("ERROR")


async def test_a_second_poller_on_the_token_is_reported(briscola):
    first, _ = await briscola("run"), await briscola("run", db="other.db")

    await first.logs("ERROR Another program is polling with this token")


async def test_the_doctor_names_each_fault_with_its_cure(briscola, telegram, tmp_path):
    (tmp_path / "briscola.db").write_text("Dear diary, " * 100)
    telegram.webhook.set(Target(f"http://127.0.0.1:{free_port()}/their-secret", "", 1))

    doctor = await (await briscola("doctor", langauge="it")).ended()

    faults = [line for line in doctor.out if line.startswith("FIX")]
    assert (doctor.code, len(faults)) == (1, 3)
    assert "Did you mean BRISCOLA_LANGUAGE?" in faults[0]
    assert "is damaged" in faults[1]
    assert "A webhook at 127.0.0.1" in faults[2]
    assert "their-secret" not in faults[2]
    assert telegram.webhook.target


async def test_the_doctor_finds_a_wrong_token_and_makes_no_file(briscola, tmp_path):
    doctor = await (await briscola("doctor", token="1:wrong-key", forked=False)).ended()

    assert doctor.code == 1
    assert doctor.out[-1].startswith("FIX  BRISCOLA_TOKEN was rejected")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", ["", "demo", "arena", "replay"])
async def test_help_shows_no_value_after_a_flag(briscola, command):
    program = await (await briscola(*command.split(), "--help", forked=False)).ended()

    assert "--help" in "".join(program.out)
    assert "bool" not in "".join(program.out).lower()


async def test_the_doctor_reports_an_empty_database(briscola, tmp_path):
    (tmp_path / "briscola.db").touch()

    program = await (await briscola("doctor")).ended()

    assert program.code == 1
    assert "is an empty file" in "".join(program.out)


async def test_an_emptied_database_is_refused_and_its_backup_outlives_a_new_one(briscola, tmp_path):
    async def run_and_back_up():
        bot = await (await briscola("run")).logs("Running as")
        bot.process.terminate()
        await bot.ended()
        return await (await briscola("backup", "copy.db")).ended()

    await run_and_back_up()
    good = (tmp_path / "copy.db").read_bytes()
    (tmp_path / "briscola.db").write_bytes(b"")
    for command in (["run"], ["backup", "copy.db"]):
        code, line = await refusal(await briscola(*command))
        assert (code, line.startswith("briscola.db is an empty file.")) == (1, True)
    (tmp_path / "briscola.db").unlink()

    backup = await run_and_back_up()

    assert backup.code == 0
    assert backup.out[0].startswith("copy.db is a copy of another database")
    assert (tmp_path / "copy.db.kept-1").read_bytes() == good


@pytest.mark.parametrize("mode", [dict, webhook_settings])
async def test_a_restore_under_a_running_bot_stops_it_and_keeps_the_update(
    briscola, telegram, tmp_path, mode
):
    settings, anna = mode(), telegram.add_person("Anna")
    bot = await (await briscola("run", **settings)).logs("Running as")
    await (await briscola("backup", "copy.db")).ended()
    backup = (tmp_path / "copy.db").read_bytes()

    (tmp_path / "briscola.db").write_bytes(backup)
    anna.start()

    assert (await bot.ended()).code == 1
    assert "replaced or overwritten while the bot ran" in bot.err[-1]
    assert not bot.logged("Traceback")
    assert not anna.chat.bot_messages
    assert (tmp_path / "briscola.db").read_bytes() == backup
    await (await briscola("run", **settings)).logs("restored backup")
    await until(lambda: anna.chat.bot_messages)


async def test_damage_found_in_play_stops_it_and_keeps_the_update(briscola, telegram, tmp_path):
    program = await (await briscola("run")).logs("Running as")
    with closing(sqlite3.connect(tmp_path / "briscola.db", isolation_level=None)) as other:
        other.executescript(
            """PRAGMA writable_schema = ON;
            UPDATE sqlite_master SET rootpage = 9999 WHERE name = 'people';
            PRAGMA schema_version = 999"""
        )
    telegram.add_person("Anna").start()

    await program.ended()

    assert program.code == 1
    assert "briscola.db is damaged" in program.err[-1]
    assert not program.logged("Traceback") + program.logged("unavailable")
    assert telegram.updates.unconfirmed == 1
