import pytest

from tests.support.pages import web_settings


@pytest.fixture
async def club(new_club):
    return await new_club(**web_settings())
