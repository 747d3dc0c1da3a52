from bot.texts.en.privacy import Privacy


class ItalianPrivacy(Privacy):
    pass
