"""The lobby, and who may do what in it."""

import pytest

from bot.rules.dice import Luck
from bot.sessions import limits
from tests.support.sim_harness import controls, notice, options

DRAW = Luck.order


@pytest.fixture
async def lobby(club):
    return (await club.slash(club.red, "start", variant="yams")).response


async def test_the_lobby_seats_five(club, lobby):
    seen = club.snapshot()
    assert "have a seat" in notice(await club.press(club.red, "join"))
    for person in club.people[1:]:
        await club.press(person, "join")
    assert "Players (5 of 5): Red, Blue, Green, Mod, Boss" in lobby.content
    assert "seats are taken" in notice(await club.click(club.member("Late"), seen, "join"))


async def test_the_order_is_drawn_at_start(club, monkeypatch):
    monkeypatch.setattr(Luck, "order", DRAW)
    first = set()
    for number in range(8):
        channel = club.guild.create_text_channel(f"c{number}")
        first.add(club.on_turn(await club.begin(club.red, club.blue, channel=channel)))
    assert first == {club.red, club.blue}


async def test_only_the_host_starts_until_they_have_been_silent_for_a_turn(club, lobby):
    await club.press(club.blue, "join")
    assert "you can start it <t:" in notice(await club.press(club.blue, "begin"))
    await club.wait(301)
    assert "not playing" in notice(await club.press(club.green, "begin"))
    await club.press(club.blue, "begin")
    assert "round 1 of 14" in lobby.content


async def test_the_next_person_hosts_when_the_host_leaves_and_the_last_closes(club, lobby):
    await club.press(club.blue, "join")
    await club.press(club.red, "leave")
    assert f"{club.blue.mention} is hosting" in lobby.content
    await club.leave(club.blue)
    assert "cancelled" in lobby.content
    assert not (await club.slash(club.green, "start")).ephemeral


async def test_the_host_or_a_moderator_cancels(club, lobby):
    assert "Only the host" in notice(await club.press(club.blue, "cancel"))
    await club.press(club.moderator, "cancel")
    assert "cancelled" in lobby.content


async def test_a_removed_player_stays_out_and_reserved_seats_are_kept(club, lobby):
    await club.press(club.blue, "join")
    assert "Only the host" in notice(await club.pick(club.blue, "remove", str(club.blue.id)))
    await club.pick(club.red, "remove", str(club.blue.id))
    await club.restart()
    assert "removed you" in notice(await club.press(club.blue, "join"))
    await club.pick(club.red, "reserve", club.blue)
    assert "reserved" in notice(await club.press(club.green, "join"))
    await club.press(club.blue, "join")
    await club.pick(club.red, "reserve")
    await club.press(club.green, "join")
    assert "Red, Blue, Green" in lobby.content
    assert club.pings() == []


async def test_computers_are_added_lettered_and_removed(club, lobby):
    for level in ("easy", "easy", "perfect"):
        await club.pick(club.red, "computer", level)
    assert "Red, 🤖 Easy A, 🤖 Easy B, 🤖 Perfect" in lobby.content
    await club.pick(club.red, "remove", "easy")
    assert options(lobby, "remove") == {"easy": "🤖 Easy", "perfect": "🤖 Perfect"}


async def test_a_second_start_points_to_the_table_and_offers_a_thread(club, lobby):
    offer = (await club.slash(club.blue, "start", variant="yatzy")).response
    assert offer.ephemeral
    assert f"{club.channel.id}/{lobby.id}" in offer.content
    await club.press(club.blue, "thread", on=offer)
    (thread,) = club.channel.threads
    (second,) = club.boards(thread)
    assert thread.mention in offer.content
    await club.press(club.blue, "begin", on=second)
    assert "round 1 of 15" in second.content
    assert not controls((await club.slash(club.green, "start", thread)).response, "thread")


async def test_the_missing_thread_permission_is_named(club):
    channel = club.channel_without("create_public_threads")
    await club.slash(club.red, "start", channel)
    offer = (await club.slash(club.blue, "start", channel)).response
    assert "Create Public Threads" in notice(await club.press(club.blue, "thread", on=offer))


async def test_play_again_opens_the_same_kind_of_table(club, lobby):
    await club.pick(club.red, "computer", "medium")
    await club.press(club.red, "begin")
    await club.press(club.red, "again", on=await club.play())
    assert club.board.id != lobby.id
    assert "**Yams**" in club.board.content
    assert "Red, 🤖 Medium" in club.board.content
    assert "has a table already" in notice(await club.press(club.blue, "again", on=lobby))


async def test_open_games_are_capped_per_player(club):
    for number in range(limits.OPEN_GAMES):
        await club.slash(club.red, "start", club.guild.create_text_channel(f"c{number}"))
    await club.slash(club.blue, "start")
    for result in (await club.press(club.red, "join"), await club.slash(club.red, "solo")):
        assert "when you have finished or left one" in notice(result)


async def test_pictures_are_rationed_but_moves_are_not(club):
    await club.begin(club.red)
    for _ in range(limits.PICTURES):
        await club.slash(club.red, "board")
    next_minute = int(club.env.now().timestamp()) + 60
    assert f"Try again <t:{next_minute}:R>" in notice(await club.slash(club.red, "board"))
    assert not (await club.pick(club.red, "score", "chance")).ephemeral
    await club.wait(60)
    assert not (await club.slash(club.red, "board")).ephemeral


async def test_join_and_leave_that_come_just_after_start_say_so(club):
    board = (await club.slash(club.red, "start")).response
    await club.press(club.blue, "join")
    seen = club.snapshot()
    await club.press(club.red, "begin")
    assert "begun without you" in notice(await club.click(club.green, seen, "join"))
    assert "/yahtzee leave" in notice(await club.click(club.blue, seen, "leave"))
    assert not (await club.click(club.blue, seen, "join")).followups
    assert "Red **0** · Blue **0**" in board.content


async def test_anybody_can_cancel_a_reserved_lobby_that_has_gone_idle(club, lobby):
    await club.pick(club.red, "reserve", club.blue)
    assert "you can cancel it <t:" in notice(await club.press(club.green, "join"))
    assert "Only the host" in notice(await club.press(club.green, "cancel"))
    await club.wait(305)
    await club.press(club.green, "cancel")
    assert "cancelled" in lobby.content


async def test_deleting_ones_data_frees_a_reserved_seat(club, lobby):
    await club.pick(club.red, "reserve", club.blue)
    data = (await club.slash(club.blue, "data")).response
    await club.press(club.blue, "delete", on=data)
    await club.press(club.blue, "erase", on=data)
    assert "reserved for" not in lobby.content
