class Privacy:
    pass
