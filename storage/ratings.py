from storage.sql import Store


class Ratings(Store):
    pass
