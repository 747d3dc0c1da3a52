from bot.texts.en.stats import Stats


class ItalianStats(Stats):
    pass
