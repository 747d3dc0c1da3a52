from dataclasses import is_dataclass

import pytest

from bot.chat.refusals import explain
from bot.services import errors

# The router answers `Unreachable` with a link, and those with fields have tests of their own.
PLAIN = [
    refusal
    for refusal in errors.Refusal.__subclasses__()
    if refusal.__module__ == errors.__name__ and not is_dataclass(refusal)
    if refusal is not errors.Unreachable
]


@pytest.mark.parametrize("refusal", PLAIN)
def test_every_refusal_has_words(refusal):
    assert explain(refusal(), in_group=True).words.message
