"""Records, reviews, rankings and privacy."""

from bot.handlers.request import Routes

ROUTES = Routes()
