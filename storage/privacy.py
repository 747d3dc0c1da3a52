from storage.sql import Store


class Privacy(Store):
    pass
