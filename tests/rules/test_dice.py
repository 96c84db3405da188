import hashlib
import hmac
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, repeat

import pytest

from moderator.rules.dice import EndlessTie, SecretDice, commitment, roll_off
from tests.benchmarks.chi_square import p_value


def digest(secret: str, text: str) -> bytes:
    return hmac.new(secret.encode(), text.encode(), hashlib.sha256).digest()


class Scripted:
    def __init__(self, **faces: Iterable[int]) -> None:
        self._faces = {seat: iter(script) for seat, script in faces.items()}

    def faces(self, label: str, seat: str) -> Iterator[int]:
        return self._faces[seat]

    def shuffle(self, label: str, items: Iterable[str]) -> list[str]:
        return list(items)


def test_a_commitment_is_the_secrets_sha256() -> None:
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_faces_can_be_recomputed_from_the_secret() -> None:
    stream = b"".join(digest("s3cret", f"battle egito|azul|{block}") for block in range(20))
    expected = [byte % 6 + 1 for byte in stream if byte < 252]
    assert len(expected) < len(stream), "the sample must hold bytes that are skipped"
    assert list(islice(SecretDice("s3cret").faces("battle egito", "azul"), len(expected))) == expected


def test_a_shuffle_can_be_recomputed_from_the_secret() -> None:
    cards = [("peru", 0), ("joker", 0), ("egito", 0), ("joker", 1), ("china", 0)]
    expected = sorted(cards, key=lambda card: digest("s3cret", f"deck 0|{card[0]}|{card[1]}"))
    for given in cards, cards[::-1]:
        shuffled = SecretDice("s3cret").shuffle("deck 0", [name for name, _ in given])
        assert shuffled == [name for name, _ in expected]


def test_a_stream_goes_on_where_it_stopped_whatever_else_is_rolled() -> None:
    dice, rolled = SecretDice("s"), []
    for _ in range(50):
        rolled.append(next(dice.faces("battle peru", "azul")))
        next(dice.faces("battle peru", "verde"))
        next(dice.faces("battle china", "azul"))
    assert rolled == list(islice(SecretDice("s").faces("battle peru", "azul"), 50))


def test_faces_are_uniform_and_independent_of_the_opponents() -> None:
    dice = SecretDice("uniform")
    ours, theirs = (list(islice(dice.faces("battle peru", seat), 120_000)) for seat in ("azul", "verde"))
    assert set(ours) == {1, 2, 3, 4, 5, 6}
    assert p_value(Counter(ours).values()) > 0.01
    assert p_value(Counter(zip(ours, theirs, strict=True)).values()) > 0.01


def test_every_order_is_as_likely_in_a_shuffle_and_in_a_roll_off() -> None:
    dice = SecretDice("orders")
    shuffles = Counter(tuple(dice.shuffle(str(n), "abc")) for n in range(1800))
    rankings = Counter(tuple(roll_off(dice, "order", "abc", places=3)[0]) for _ in range(1800))
    for counts in shuffles, rankings:
        assert len(counts) == 6
        assert p_value(counts.values()) > 0.01


def test_only_those_tied_roll_again_and_they_keep_their_place() -> None:
    ranking, rolls = roll_off(Scripted(a=[3, 6, 1], b=[3, 6, 2], c=[4], d=[2]), "order", "abcd", places=4)
    assert ranking == ["c", "b", "a", "d"]
    assert rolls == {"a": (3, 6, 1), "b": (3, 6, 2), "c": (4,), "d": (2,)}


def test_a_tie_below_the_places_asked_for_is_left() -> None:
    assert roll_off(Scripted(a=[2], b=[2], c=[5]), "cut", "abc", places=1)[0] == ["c"]


def test_dice_that_always_tie_are_refused() -> None:
    with pytest.raises(EndlessTie):
        roll_off(Scripted(a=repeat(1), b=repeat(1)), "cut", "ab", places=1)
