"""What people saw, written so that neither scheduling nor random tokens show in it."""

import re
from collections import defaultdict
from itertools import chain

TOKEN = re.compile(r"(start[= ]do-|\bme:)[\w-]+")  # What comes before one, and the token.
# Left out: where it leads, and even whether it is there, depends on which chat was served first.
_LINK_TO_GROUP = "https://t.me/c/"


def normalised(text):
    return TOKEN.sub(r"\1*", text)


def name_of(chat):
    return chat.title if chat.id < 0 else chat.user.first_name


class Transcript:
    """Compares the chats with how they last stood, so the calls in between leave no trace."""

    def __init__(self, telegram, file=None):
        self._file = file
        self._touched = set()
        self._numbers = {}
        self._looks = {}
        self._history = defaultdict(list)
        telegram.listeners.append(self._note)

    def write(self, line):
        if self._file:
            print(normalised(line), file=self._file)

    def messages(self, chat):
        """The bot's, in an order that is the same in every run."""
        return [message for message in self._history[chat] if not message.deleted]

    def label(self, message):
        return f"{name_of(message.chat)}#{self._numbers[message]}"

    def catch_up(self, moment):
        """Writes what has changed, and returns the messages that look different."""
        looks = {m: _look(m) for m in self._touched if m in self._numbers or not m.deleted}
        self._touched = set()
        changed = [message for message in looks if looks[message] != self._looks.get(message)]
        changed.sort(key=lambda m: (m.chat.id, self._numbers.get(m, float("inf")), looks[m]))
        for message in changed:
            verb = "deleted" if message.deleted else "edited"
            if message not in self._numbers:
                self._history[message.chat].append(message)
                self._numbers[message] = len(self._history[message.chat])
                verb = "sent silently" if message.silent else "sent with a sound"
            self._looks[message] = looks[message]
            self.write(f"  {moment:.3f} {self.label(message)} {verb}{looks[message]}")
        return [message for message in changed if not message.deleted]

    def _note(self, _change, message):
        if message.from_bot:
            self._touched.add(message)


def _look(message):
    if message.deleted:
        return ""
    lines = [message.html.splitlines(), filter(None, map(_row, message.keyboard))]
    if file := message.document:
        lines.append([f"file {file.name}", *file.data.decode(errors="replace").splitlines()])
    return normalised("".join(f"\n    {line}" for line in chain(*lines)))


def _row(buttons):
    return " ".join(_button(b) for b in buttons if not (b.url or "").startswith(_LINK_TO_GROUP))


def _button(button):
    return f"[{' | '.join(filter(None, (button.label, button.data, button.url, button.style)))}]"
