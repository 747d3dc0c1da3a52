class Stats:
    pass
