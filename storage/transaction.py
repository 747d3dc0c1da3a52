"""Every store, as seen from inside one transaction."""

import aiosqlite

from storage.deadlines import Deadlines
from storage.deals import Deals
from storage.groups import Groups
from storage.inbox import Inbox
from storage.intents import Intents
from storage.messages import Messages
from storage.obstacles import Obstacles
from storage.people import People
from storage.privacy import Privacy
from storage.ratings import Ratings
from storage.reviews import Reviews
from storage.stats import Stats
from storage.tables import Tables
from storage.tournaments.bout_tables import BoutTables
from storage.tournaments.brackets import Brackets
from storage.tournaments.followers import Followers
from storage.tournaments.invitations import Invitations
from storage.tournaments.logbook import Logbook
from storage.tournaments.tournaments import Tournaments
from storage.upkeep import Upkeep


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.deadlines = Deadlines(connection)
        self.deals = Deals(connection)
        self.groups = Groups(connection)
        self.inbox = Inbox(connection)
        self.intents = Intents(connection)
        self.messages = Messages(connection)
        self.obstacles = Obstacles(connection)
        self.people = People(connection)
        self.ratings = Ratings(connection)
        self.reviews = Reviews(connection)
        self.stats = Stats(connection)
        self.privacy = Privacy(connection)
        self.tables = Tables(connection)
        self.tournaments = Tournaments(connection)
        self.brackets = Brackets(connection)
        self.bout_tables = BoutTables(connection)
        self.followers = Followers(connection)
        self.invitations = Invitations(connection)
        self.logbook = Logbook(connection)
        self.upkeep = Upkeep(connection)
