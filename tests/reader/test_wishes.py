"""The labelled requests of tests/data/wishes.jsonl read as well as they did."""

from collections import Counter

from tests.benchmarks.wishes import FILE, verdicts


def test_requests_are_read_as_often_right_and_as_seldom_wrong():
    assert Counter(verdicts(FILE).values()) == {"right": 3079, "missed": 577, "inexact": 74, "acted": 31}
