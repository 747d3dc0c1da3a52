"""Tournaments."""

from bot.handlers.request import Routes

ROUTES = Routes()
