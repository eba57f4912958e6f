"""Whose language a message is in, the server's settings, and the help."""

import pytest
from simcord import SetupError

from tests.support.sim_harness import controls, notice, options


async def test_a_table_speaks_its_starters_language_and_a_notice_its_readers(club):
    club.locales = {club.red.id: "de", club.blue.id: "fr"}
    board = await club.begin(club.red, club.blue)
    assert "Ce n’est pas encore ton tour" in notice(await club.press(club.blue, "roll"))
    await club.pick(club.red, "score", "ones")
    await club.press(club.blue, "hold")
    await club.wait(305)
    assert "Runde 1 von 13" in board.content
    assert options(board)["large_straight"].startswith("Große Straße")
    assert "Dreierpasch" in board.attachments[0].description
    assert "du bist bei Yahtzee dran" in club.messages()[-1].content
    assert "manche 1 sur 13" in notice(await club.slash(club.blue, "solo"))


async def test_the_servers_settings_are_the_defaults_for_new_tables(club):
    change = club.manager.slash
    await change(club.channel, "yahtzee-settings", language="fr", variant="yams")
    said = notice(await change(club.channel, "yahtzee-settings", pace="relaxed"))
    assert said.startswith("Language: Français\nDefault variant: Yams\nDefault pace: Relaxed")
    await club.restart()
    assert "**Yams** · Tranquille" in (await club.slash(club.red, "start")).response.content
    assert "Meilleur score** · Yams" in (await club.slash(club.red, "leaderboard")).response.content
    assert "round 1 of 14" in notice(await club.slash(club.red, "daily"))
    await change(club.channel, "yahtzee-settings", language="auto")
    assert "Best score" in (await club.slash(club.red, "leaderboard")).response.content
    with pytest.raises(SetupError, match="not visible"):
        await club.moderator.slash(club.channel, "yahtzee-settings")


async def test_commands_options_and_choices_are_translated(club):
    (sync,) = [call for call in club.env.http_requests if call.method == "PUT"]
    (group,) = [command for command in sync.json if command["name"] == "yahtzee"]
    solo = next(command for command in group["options"] if command["name"] == "solo")
    opponent = solo["options"][1]
    assert opponent["name_localizations"] == {"de": "gegner", "fr": "adversaire"}
    assert opponent["choices"][0]["name_localizations"] == {"de": "Leicht", "fr": "Facile"}


async def test_the_help_has_each_variants_rows_and_says_what_best_means(club):
    page = (await club.slash(club.red, "help")).response
    assert "How to play" in page.content
    await club.pick(club.red, "help", "yams", on=page)
    assert "**Full House** (3 alike + 2 alike) → 30 + sum" in page.content
    assert "30 when these add up to 60 or more, and 1 more for each point beyond" in page.content
    assert "Board Game Arena" in page.content
    await club.pick(club.red, "help", "scores", on=page)
    assert "not always the best chance to win" in page.content
    assert "second account" in page.content
    yatzy = (await club.slash(club.red, "help", variant="yatzy")).response
    assert "**Yatzy** (5 alike) → 50" in yatzy.content
    assert controls(yatzy, "help")
