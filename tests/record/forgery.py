"""Ways to alter a log, and what the verifier then says."""

import hashlib
import json

from moderator.record.log import WrongLine
from moderator.record.verify import verify


def dumps(fields):
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))


def verdict(lines):
    return verify("\n".join(lines) + "\n")


def fault(lines):
    """The verifier's complaint, or None."""
    try:
        verdict(lines)
    except WrongLine as wrong:
        return wrong
    return None


def places(lines, kind, having=""):
    """The indexes of the entries of one type."""
    return [index for index, line in enumerate(lines) if f'"type":"{kind}"' in line and having in line]


def edited(lines, index, **changes):
    return [*lines[:index], dumps(json.loads(lines[index]) | changes), *lines[index + 1 :]]


def rechained(lines):
    """With numbers, checks and digest made to fit, as a careful forger would."""
    count, chain, sealed, result = 0, "", "", []
    for fields in map(json.loads, lines):
        if "to" in fields:
            sealed = hashlib.sha256((sealed + dumps(fields)).encode()).hexdigest()
        else:
            count += 1
            fields = {"n": count} | {key: value for key, value in fields.items() if key not in ("n", "check")}
            if "digest" in fields:
                fields["digest"] = sealed
            chain = hashlib.sha256((chain + dumps(fields)).encode()).hexdigest()
            fields["check"] = chain[:12]
        result.append(dumps(fields))
    return result
