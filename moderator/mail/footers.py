"""What is added to a text and says nothing: advertisements, stand-ins, contact details and legal notices."""

import re
from collections.abc import Sequence
from itertools import takewhile

from moderator.mail.lines import SIGNATURE_MARK, Line

_DEVICE = (
    r"(?:iphone|ipad|galaxy|samsung|android|smartphone|celular|telefone|telemóvel|tablet|dispositivo|móvel"
    r"|phone|mobile|device|xiaomi|redmi|motorola|moto|huawei|lg|blackberry|windows|ios|mac)\b"
)
_PROGRAM = r"(?:outlook|yahoo|gmail|proton ?mail|uol|bol|email|e-mail|mail|correio|aol|bluemail|spark)\b"
_FOOTER = re.compile(
    rf"""(?: (?:Enviad[oa]|Sent)\ (?:d[oe]|pelo|a\ partir\ do|via|com(?:\ o)?|from|with|using)
             (?i:(?:\ meu|\ my)?\ (?:{_DEVICE}|{_PROGRAM}))
           | (?:Obter|Obtenha|Baixar|Baixe|Get)(?:\ o)?\ Outlook )
         (?i: (?:\ (?:{_DEVICE}|{_PROGRAM}|para|for|no|on|do|seguro|secure)\b){{0,6}}
              # A model's name, only if the line ends there: what else follows was typed.
              (?:(?:\ (?:note|pro|plus|max|ultra|[a-z]?\d{{1,3}}[a-z]?)){{1,3}}(?=\.?\s*$))? ) \.?""",
    re.VERBOSE,
)
_STAND_IN = re.compile(
    r"\[(?:image|imagem|cid):[^][]{0,200}\]|<(?:https?|mailto|tel):[^<>\s]{0,2000}>"
    r"|<[^<>]{1,100}\.(?:png|jpe?g|gif|heic|pdf|xlsx?|csv|txt|zip|jsonl)>|_{20,}",
    re.IGNORECASE,
)
_NAMES = r"(?:(?:[A-ZÀ-Ü][^\W\d]*+[.']?|d[aeo]s?|e|of)[ -]++){0,5}[A-ZÀ-Ü][^\W\d]*+\.?"
_STREET = (
    r"(?i:rua|avenida|alameda|pra[cç]a|p[cç]a|largo|lgo|travessa|estrada|rodovia|viela|beco|calle|plaza|rue"
    r"|edif[ií]cio|condom[ií]nio|shopping|av|al|p[cç]|tv|trav|estr|rod|ed|edif|cond|jd|r)"
)
_NUMBER = r"""\+\d\d?[ (.-]*+\d[\d ().-]{8} | [\d.]{10}/\d{4}-\d\d
    | (?:\(\d{2,3}\)\ ?|\d\d\ )?(?:9\ ?)?\d{4,5}-\d{3,4}\b | (?:\(\d\d\)\ ?|\d\d\ )9?\ ?\d{4}[ .]?\d{4}\b"""
# A line that is a street and its number, or a telephone, postcode or room after a label.
_CONTACT = re.compile(
    rf"""\W{{0,4}} (?:{_NAMES}(?:\ ?:\ ?|\ [-–|•·]\ |\ ))?
         (?: (?=[A-Z]){_STREET}(?:\.\ ?|\ ){_NAMES} [ ,–-]++ (?:(?i:n[.º°o]*|km|loja)\ ?)? \d
           | \d{{1,5}},?\ {_NAMES}\ (?:Street|St|Avenue|Ave|Road|Rd|Square|Lane|Drive|Walk|Blvd)\b
           | (?i:sala|ramal|conjunto|cj|apto|bloco|suite|ext|cep|caixa\ postal)[.:\ ]++\d[\d.-]*+\W*$
           | (?:{_NAMES}[:\ ]++)? (?:{_NUMBER}) )
       | \D{{0,40}} (?:0[3589]00[ .-]?\d{{2,3}}[ .-]?\d{{3,4}} | [34]00\d[ -]\d{{4}})
    """,
    re.VERBOSE,
)
_NOTICE = re.compile(
    r"[^\d.]{0,60}?\b(?:[dn]?est[ae]|this|presente) (?:mensa[gj]e|message|e-?mail|comm?unica)", re.IGNORECASE
)
_LEGAL_WORDS = ("destinat[aá]ri|recipient|addressee", "confiden|sigil|reservad|privileg|engano")


def without_footers(lines: Sequence[Line]) -> list[Line]:
    """A signature or a legal notice is set aside, and contact details are marked. The rest goes."""
    texts = [
        line.text and _FOOTER.sub("", _STAND_IN.sub("", line.text)).rstrip().lstrip(" ") for line in lines
    ]
    kept: list[Line] = []
    signing = in_a_notice = False
    for index, (line, text) in enumerate(zip(lines, texts, strict=True)):
        signing = line.text == SIGNATURE_MARK or (signing and not line.quoted)
        in_a_notice = bool(text) and (in_a_notice or _opens_a_notice(text, texts[index + 1 : index + 6]))
        contact = bool(text) and _is_contact(text, texts[index - 1] if index else "")
        kept.append(Line(text, aside=line.aside or signing or in_a_notice, boxed=line.boxed, contact=contact))
    return kept


def _is_contact(line: str, above: str) -> bool:
    """Streets are named for countries. But an address that a sentence introduces is part of the text."""
    return bool(_CONTACT.match(line[:200])) and not (above.endswith(":") and above.count(" ") > 1)


def _opens_a_notice(line: str, below: Sequence[str]) -> bool:
    if not (opening := _NOTICE.match(line)):
        return False
    paragraph = " ".join([line[opening.end() :], *takewhile(bool, below)])[:500].lower()
    return all(re.search(words, paragraph) for words in _LEGAL_WORDS)
