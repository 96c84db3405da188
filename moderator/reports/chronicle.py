"""The log as a text that people can read. It can be written in instalments, as the game goes on."""

from collections.abc import Iterable

from moderator.record.events import Revealed, Unsealed
from moderator.reports.narration import Narrator
from moderator.rules.events import Event, Opened

CHRONICLE_NAME = "historico.txt"


def chronicle(narrator: Narrator, events: Iterable[Event]) -> str:
    words, lines = narrator.words, []
    for event in events:
        match event:
            case Opened():
                title = words(f"title.{event.phase}", round=event.round)
                lines += ["", f"== {title} ==", words("dice.promise", hash=event.commitment)]
            case Revealed():
                lines.append(words("dice.revealed", secret=event.secret))
            case Unsealed():
                lines.append(words("dice.game_revealed", secret=event.secret))
        for item in narrator.tell(event):
            lines += [item.text, f"    {item.detail}"] if item.detail else [item.text]
    return "".join(f"{line}\n" for line in lines)
