"""Every command, button, link, deadline and event, with what handles it: one file a subject."""

from bot.routes import afterwards, tables, tournaments

ROUTES = tables.ROUTES | tournaments.ROUTES | afterwards.ROUTES
