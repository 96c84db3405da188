"""The labelled replies of tests/data/replies read as well as they did."""

from tests.benchmarks.replies import FILES, verdicts

KNOWN_MISSES = {
    "harmed": "b2-185 b3-116",
    "asked": """a124 f066 f070 f100 m006 m040 m056 m062 m064 m136 m146 t104 v040 b1-077 b2-075 b2-140
        b2-172 b2-178 b2-200 b3-033 b3-060 b3-095 b3-103 b3-112 b3-199 b4-008 b4-015 b4-018
        b4-129 b4-214 b4-234""",
    "slowed": "a108 t112 b1-005 b1-204 b4-011 b4-074 b4-134",
    "nagged": "b3-084 b4-232",
}


def test_every_reply_is_read_right_but_for_the_known_misses():
    found = verdicts(FILES)
    assert len(found) > 1600
    known = {name: verdict for verdict, names in KNOWN_MISSES.items() for name in names.split()}
    assert {name: verdict for name, verdict in found.items() if verdict != "right"} == known
