class Afterwards:
    pass
