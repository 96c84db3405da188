"""What mail programs add to a text: an advertisement, and stand-ins for pictures, links and rules."""

import re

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
# Outlook's fall-back for a reaction, where the other side has none. It has no header of its own.
_REACTION = re.compile(r".{0,120} (?:reacted to your message|reagiu [àa] sua mensagem) ?:")


def without_footers(text: str) -> str:
    return _FOOTER.sub("", _STAND_IN.sub("", text))


def is_reaction_notice(line: str) -> bool:
    return bool(_REACTION.fullmatch(line))
