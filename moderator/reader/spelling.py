"""Mends a line as it is typed on a phone: bullets, stray signs, and slips in the words that matter most."""

import re
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from moderator.editions.names import fold
from moderator.reader.gazetteer import Gazetteer
from moderator.reader.words import is_everyday, keyword, vocabulary

# With what a wrong charset leaves of an accent: "Jap?o" is then a slip like any other.
_INVISIBLE = re.compile(
    r"[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]|(?<=[A-Za-z])[?\ufffd]{1,2}(?=[a-z])"
)
_BULLET = re.compile(
    r"""\s*(?: [-–—*•·]++(?!>)
             | (?P<bracket> \(?(?:\d{1,2}|(?i:[a-h]|i{1,3}|i?v))\) )
             | 0\d(?=\ \D+\d+\s*$) | (?:\#|N[º°]\ ?)\d{1,2}\b
             | [AP]\d(?=\ ?[-–:)]\ [^\d]+\d)
             | \d\.\d{1,2}\.?(?=\ [^\d,;]+\d) | \d{1,2}(?:\.(?!\d)|[ºª°]) | (?i:i{2,3}|iv)\. )\s*""",
    re.VERBOSE,
)
_PLUS, _MINUS = (re.compile(rf"(?:^|(?<=[,;] )|(?<= e )){sign}(?=(\d{{1,4}}))") for sign in (r"\+", "[-−]"))
_SIGN_BEHIND = re.compile(r"(?:^|(?<=[,;] ))([^\W\d_][^\d,;:+-]{1,30}) ([-+]\d+)(?=[,;]|\W*$)")
_NEXT_BULLET = re.compile(r"(?<=\s)\d{1,2}\)")
_WORD = re.compile(r"(?<![\w@./-])[^\W\d_]{4,12}(?![\w@])")
_DRAWN_OUT = re.compile(r"(.)\1{2,}")  # "trocaaa"
_AS_SPOKEN = {"á": "ar", "ô": "ou"}  # "pode fechá", "fechô"
_LONG = 6  # A shorter word is mended only where two of its letters have changed places.


def with_minuses(lines: list[str]) -> list[str]:
    """Beside a "+1" that makes up for it, the dash of "-1 Peru" or "Peru -1" is no bullet."""
    turned = [_SIGN_BEHIND.sub(r"\2 \1", line) for line in lines]
    more, fewer = (sum(int(n) for line in turned for n in sign.findall(line)) for sign in (_PLUS, _MINUS))
    is_signed = more == fewer > 0
    return [_PLUS.sub("mais ", _MINUS.sub("menos ", line)) for line in turned] if is_signed else lines


def mended(line: str, places: Gazetteer) -> str:
    line = _INVISIBLE.sub("", line)
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
        line = _NEXT_BULLET.sub(";", line) if bullet["bracket"] and "(" not in line else line

    def mend(found: re.Match[str]) -> str:
        word = _meant(found[0].lower())
        is_name = (
            word
            and (fold(found[0]) in places.first_words or places.guess((fold(found[0]),)))
            and word not in places.first_words
        )
        return word if word and not is_name else found[0]

    return _WORD.sub(mend, line)


@lru_cache(maxsize=4096)
def _meant(word: str) -> str:
    spoken = word[:-1] + _AS_SPOKEN.get(word[-1], word[-1])
    typed, known = fold(spoken), vocabulary()["MENDED"]
    if typed in known or (spoken != word and keyword(spoken)):
        return typed * (spoken != word)
    if (short := _DRAWN_OUT.sub(r"\1", typed)) != typed and keyword(short) and not keyword(word):
        return short
    near = process.extractOne(typed, known, scorer=OSA.distance, score_cutoff=1)
    if not near or near[0][0] != typed[0] or keyword(word) or is_everyday(typed):
        return ""
    return near[0] if sorted(near[0]) == sorted(typed) or min(len(typed), len(near[0])) >= _LONG else ""
