import logging

import pytest
from telegram.error import InvalidToken

from bot.config import Settings
from bot.operations.logs import RedactingFormatter
from bot.services.tables import play
from tests.support.club import card_buttons, turn_of

SETTINGS = Settings(token="123:the-key")


def test_a_token_or_secret_is_blanked_wherever_it_appears():
    token = SETTINGS.token.get_secret_value()
    error = InvalidToken(f"The token `{token}` was rejected by the server.")
    record = logging.makeLogRecord(
        {
            "msg": "POST /bot%s/getMe and /bot123%%3Athe-key/ with %s",
            "args": (token, SETTINGS.webhook_secret),
            "exc_info": (InvalidToken, error, None),
        }
    )

    text = RedactingFormatter(SETTINGS).format(record)

    assert "POST /bot[token]/getMe and /bot[token]/ with [secret]" in text
    assert "The token `[token]` was rejected" in text


@pytest.mark.logs_errors
async def test_a_fault_is_logged_with_its_place_but_without_the_cards_it_quotes(
    club, caplog, monkeypatch
):
    people, _ = await club.table()
    person = await club.on_turn(people)
    hand, quoted = turn_of(person), []

    async def fail(work, table, deal, **_):
        quoted.append(" ".join(map(str, deal.deck)))
        raise RuntimeError(*quoted) from KeyError(*quoted)

    monkeypatch.setattr(play, "proceed", fail)
    await club.tap(person, hand, card_buttons(hand)[0].label)

    text = "\n".join(map(RedactingFormatter(SETTINGS).format, caplog.records))
    assert quoted[0] not in text
    assert all(words in text for words in ("in play_card", "RuntimeError", "KeyError"))
