"""A cup's draw, and who wins a match."""

import pytest

from bot.rules import VARIANTS
from bot.rules.dice import Luck
from bot.tables.cups import MOST_ENTRIES, Cup, Entry, Side, better
from bot.tables.parties import Format, Member, Party, PartyGame

PARTY = Party(1, 1, 1, None, 1, "en", VARIANTS["yacht"], 1, 10, format=Format.CUP)


def card(seed, total, upper=0, rounds=12, *, struck=False, number=1):
    return Member(seed, number, seed, "", "", total, rounds, False, 0, struck, upper)


def cup(entries, number=1, out=None, cards=()):
    seeded = [Entry(n, "", "", n, (out or {}).get(n)) for n in range(1, entries + 1)]
    return Cup(PartyGame(1, PARTY, number, Luck(bytes(32), "1"), 600), seeded, cards)


def seeds(matches):
    return [[side.entry.seed for side in match.sides] for match in matches]


def test_the_best_seeds_meet_last():
    assert seeds(cup(8).matches) == [[1, 8], [4, 5], [2, 7], [3, 6]]


@pytest.mark.parametrize("entries", range(2, MOST_ENTRIES + 1))
def test_everybody_is_drawn_once_and_the_byes_go_to_the_top_seeds(entries):
    drawn = seeds(cup(entries).matches)
    byes = sorted(pair[0] for pair in drawn if len(pair) == 1)
    assert sorted(seed for pair in drawn for seed in pair) == list(range(1, entries + 1))
    assert byes == list(range(1, 2 * len(drawn) - entries + 1))
    assert len(drawn) < entries <= 2 * len(drawn)


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [
        (card(1, 100, 60), card(2, 101, 10), 2),
        (card(1, 100, 40), card(2, 100, 41), 2),
        (card(1, 100, 40), card(2, 100, 40), 1),
        (card(1, 0, rounds=0), card(2, 0, rounds=1), 2),
        (None, card(2, -5, rounds=1), 2),
        (card(1, 300, struck=True), card(2, 5), 2),
        (card(1, 0, rounds=0), None, None),
    ],
)
def test_who_wins_a_match(first, second, winner):
    sides = [Side(Entry(n, "", "", n), each) for n, each in enumerate((first, second), start=1)]
    assert [(won := better(each)) and won.entry.seed for each in (sides, sides[::-1])] == [
        winner
    ] * 2


def test_a_round_of_mere_byes_is_skipped():
    left = {1, 2}
    after = cup(8, out={seed: 1 for seed in range(1, 9) if seed not in left})
    assert after.next_round() == (3, 2)


def test_only_a_pair_shares_its_dice():
    luck = [cup(5).luck_of(seed) for seed in range(1, 6)]
    assert (luck[:3], luck[3]) == ([None] * 3, luck[4])
    assert len({cup(8).luck_of(seed) for seed in range(1, 9)}) == 4
