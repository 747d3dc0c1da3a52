"""Every store, as seen from inside one transaction."""

import aiosqlite

from storage.deadlines import Deadlines
from storage.deals import Deals
from storage.groups import Groups
from storage.inbox import Inbox, Intents
from storage.messages import Messages
from storage.obstacles import Obstacles
from storage.people import People
from storage.privacy import Privacy
from storage.ratings import Ratings
from storage.stats import Stats
from storage.tables import Tables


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
        self.stats = Stats(connection)
        self.privacy = Privacy(connection)
        self.tables = Tables(connection)
