"""Game records, and `yahtzee-bot verify`."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import records
from bot.__main__ import main
from bot.rules import VARIANTS
from bot.rules.dice import Luck
from bot.rules.game import Game


def eventful_game():
    """Seat 1 is skipped until it forfeits, and seat 2 leaves in round 6."""
    game = Game.begin(VARIANTS["yams"], 4, Luck(bytes(32), "99"))
    while not game.over:
        game = game.hold({0, 3}).roll()
        row = next(iter(game.card.options(game.dice)))
        game = game.skip(row) if game.seat == 1 else game.score(row)
        if game.round == 6 and 2 not in game.out:
            game = game.leave(2)
    return game


GAME = eventful_game()
RECORD = records.write(GAME, ["Röd", "Blue", "Green", "田中"])


@pytest.fixture
def verify(tmp_path, capsys):
    def run(data):
        (tmp_path / "record.json").write_bytes(data)
        code = main(["verify", str(tmp_path / "record.json")])
        return code, "".join(capsys.readouterr())

    return run


def changed(path, value):
    record = place = json.loads(RECORD)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    return json.dumps(record).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_record_passes_however_it_was_saved_again(verify, encoding):
    text = json.dumps(json.loads(RECORD), indent=4, ensure_ascii=False).replace("\n", "\r\n")
    code, said = verify(text.encode(encoding))
    assert code == 0
    assert f"Röd {GAME.cards[0].total}" in said


def test_an_abandoned_game_passes():
    game = Game.begin(VARIANTS["joker"], 3, Luck(bytes(32), "1")).score("ones").abandon()
    assert records.verify(records.write(game, "abc")).game == game


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        (("moves", 1, "dice", 1), 7, 'Move 2 (seat 0, round 1): the record gives "dice"'),
        (("moves", 2, "points"), 50, 'Move 3 (seat 0, round 1): the record gives "points" as 50'),
        (("moves", 2, "row"), "chance", "Move 3 is not allowed: unknown row"),
        (("moves", 1, "kept"), [0, 1, 2, 3, 4], "Move 2 is not allowed: all dice held"),
        (("moves", 0, "round"), True, '"round" as true'),
        (("moves", 0, "extra"), 1, '"extra"'),
        (("totals", 1), 999, 'Seat 1, "Blue": the record gives "total" as 999'),
        (("secret",), "1" * 64, "not the SHA-256"),
        (("salt",), "98", "Move 1"),
        (("version",), 4, "upgrade"),
        (("variant",), "forced", '"rules" is missing'),
        (("variant",), "poker", '"poker" is unknown'),
        (("moves",), json.loads(RECORD)["moves"][:-1], "before the game's end"),
        (("players",), [], "1 to 5 seats"),
    ],
)
def test_a_change_is_named(verify, path, value, named):
    code, said = verify(changed(path, value))
    assert code == 1
    assert named in said


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"", "not valid JSON"),
        (RECORD[:900], "not valid JSON"),
        (b"\xff\xfe\x00", "not valid JSON"),
        (b"[" * 200_000, "nested too deeply"),
        (b" " * 2_000_000, "too large"),
        (b"[]", "not a yahtzee-bot game record"),
        (RECORD.replace(b'"totals"', b'"totals": [1], "totals"'), "twice"),
    ],
    ids=range(7),
)
def test_a_broken_file_gets_one_clear_line(verify, data, named):
    code, said = verify(data)
    assert (code, said.count("\n")) == (1, 1)
    assert named in said


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=6,
)
PATHS = st.sampled_from([(key,) for key in json.loads(RECORD)]) | st.tuples(
    st.just("moves"),
    st.integers(0, len(GAME.moves) - 1),
    st.sampled_from(["act", "seat", "round", "roll", "dice", "kept", "row", "points", "bonus"]),
)


@given(st.binary() | st.builds(changed, PATHS, ANY_JSON))
def test_any_input_gives_the_true_game_or_a_named_refusal(data):
    try:
        outcome = records.verify(data).game == GAME
    except records.BadRecord as refusal:
        outcome = str(refusal).endswith(".")
    assert outcome
