"""How the database can fail. Each message is one line for the operator."""


class CannotOpen(Exception):
    """The file is not a database that this version can use."""


class Unavailable(Exception):
    """A full disk, a lock or the like. Nothing was written, and the same work may succeed later."""
