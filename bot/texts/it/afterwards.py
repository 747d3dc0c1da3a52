from bot.texts.en.afterwards import Afterwards


class ItalianAfterwards(Afterwards):
    pass
