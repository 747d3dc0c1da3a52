from tests.operations.conftest import clubs_wait_for_the_webhook  # noqa: F401
