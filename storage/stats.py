from storage.sql import Store


class Stats(Store):
    pass
