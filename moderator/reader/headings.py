"""Lines that give no order but set the scene: headings, sign-offs and street addresses."""

import re

from moderator.reader.drafts import Lead
from moderator.reader.words import LINKS, NAMES, UNKNOWN, VERBS, Word, kinds_of, meaningful

TITLES = frozenset({"PLACE", "ATTACK", "MOVE"})
_OF_A_LIST = frozenset({"LABEL", "CARDS", "BONUS", "FREE", "CONTINENT"})
_PLAIN = TITLES | UNKNOWN | _OF_A_LIST | LINKS - {"PLUS"} | {"SEND", "NUMBER", "WHY"}
_NUMBERED = ("ataque", "attack", "movimento", "remanejamento")  # "Ataque 2"
# In the classes of its words: "3 no Brasil", and "Brasil 3" as a sentence of its own.
_PLACEMENT = re.compile("NUMBER IN TERRITORY|(?<!STREET) STOP TERRITORY NUMBER")
_STATE_AND_POSTCODE = re.compile(r"[a-z], [A-Z]{2} \d{5}\s*$")  # "New York, NY 10001"
_SIGNED_WORDS = 3  # "Abraço, Ana Maria Souza"


def heading(words: list[Word], above: Lead, blind: bool) -> Lead | None:
    """The lead under a line such as "Meus ataques:", "Do Brasil:" or "CORTAR Ana:"."""
    tokens = [word for word in meaningful(words) if word.kind != "STOP"]
    kinds, colon = kinds_of(tokens), words[-1].kind == "COLON"
    verbs = VERBS.intersection(kinds)
    if colon and kinds in (["CUT", "PLAYER"], ["CUT", "FROM", "PLAYER"]):
        return Lead("CUT", player=tokens[-1].value)
    if (
        colon
        and kinds.count("TERRITORY") == 1
        and {*kinds} <= LINKS | {"TERRITORY", "ATTACK", "MOVE", "TARGET", "SEND"}
    ):
        at = kinds.index("TERRITORY")
        verb, land = "MOVE" if "MOVE" in (verbs or {above.verb}) else "ATTACK", (tokens[at].value,)
        if kinds[at - 1 : at] == ["FROM"] or (at == 0 and verbs):
            return Lead(verb, origins=land, is_heading=True)
        if verbs or kinds[0] == "TO":
            return Lead(verb, targets=land, is_heading=True)
        return Lead(above.verb, origins=land * blind, topics=land, is_heading=True)
    if kinds_of(words)[1:] == ["NUMBER"] and words[0].value in _NUMBERED and words[0].kind in TITLES:
        return Lead(words[0].kind, is_heading=True)
    if not {*kinds} <= _PLAIN or ("NUMBER" in kinds and not (colon or "BONUS" in kinds)):
        return None
    is_title = colon or {*kinds} <= verbs | {"FROM"} or any("remanejamento" in word.value for word in tokens)
    if verbs and is_title and words[-1].value != "!":
        return Lead(min(verbs) if len(verbs) == 1 else "", is_heading=True)
    return Lead() if (colon or "NUMBER" in kinds) and _OF_A_LIST.intersection(kinds_of(words)) else None


def signs_off(words: list[Word]) -> bool:
    tokens = meaningful(words)
    plain = all(word.kind in UNKNOWN | NAMES | {"STOP", "PERSON"} for word in tokens)
    return words[0].kind == "SIGN_OFF" and plain and len(tokens) <= _SIGNED_WORDS


def is_his_name(text: str, words: list[Word], seat: str) -> bool:
    is_name = all(text[word.start].isupper() and word.kind in UNKNOWN for word in words[1:])
    return words[0][:2] == ("PERSON", seat) and is_name and len(words) <= _SIGNED_WORDS


def is_a_credential(words: list[Word]) -> bool:
    """Below a sign-off: "Enfermeira - UTI 2"."""
    kinds = kinds_of(words)
    is_of_play = {*kinds} & (NAMES | VERBS | {"COMMAND", "LABEL", "FIX", "CHANGE", "RETRACT", "SEND", "WITH"})
    return not is_of_play and sum(kind in UNKNOWN or kind == "COUNTED" for kind in kinds) > 1


def is_address(text: str, words: list[Word]) -> bool:
    """ "Av. Brasil, 15" and "12 Congo Road", but not "tô na rua, Brasil 3"."""
    kinds = [word.kind for word in words if word.value != "."]
    if not VERBS.isdisjoint(kinds) or _PLACEMENT.search(" ".join(word.kind for word in words)):
        return False
    if _STATE_AND_POSTCODE.search(text[words[0].start : words[-1].end][-20:]):
        return True
    if "STREET" not in kinds:
        return False
    at, country = kinds.index("STREET"), kinds[-1] == "TERRITORY" and kinds[-2:-1] == ["CELL"]
    if kinds.count("TERRITORY") > kinds.count("STREET") + country:
        return False
    opens = (at == 0 or kinds[at - 1] in ("CELL", "COLON")) and "TERRITORY" not in kinds[:at]
    return kinds[:at] == ["NUMBER", "TERRITORY"] or (
        opens and kinds[at + 1 : at + 2] not in (["CELL"], ["COLON"])
    )
