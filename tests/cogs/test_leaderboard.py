"""Which leaderboard opens, and where its menus lead."""

from tests.support.sim_harness import actions, controls, options

DAY = 86_400


async def opened(sim, **named):
    return (await sim.slash(sim.red, "leaderboard", **named)).response


async def solo(sim, variant):
    await sim.play(on=(await sim.slash(sim.red, "solo", variant=variant)).response)


def title(board):
    return board.content.splitlines()[0].replace("*", "").removeprefix("🏆 ")


async def test_with_no_game_played_there_is_no_menu_but_a_way_to_play(sim):
    board = await opened(sim)
    assert ("Nobody is here yet" in board.content, actions(board)) == (True, ["table"])


async def test_it_opens_on_the_most_useful_ranking_that_has_entries(sim):
    await sim.play(on=(await sim.slash(sim.red, "daily")).response)
    await sim.wait(2 * DAY)
    assert title(await opened(sim)) == "Daily game · 1 January – 3 January"
    for played, shown in (
        ("yams", "Yams"),
        ("yacht", "Yacht"),
        ("yahtzee", "Yahtzee"),
        ("yams", "Yahtzee"),
    ):
        await solo(sim, played)
        assert title(await opened(sim)) == f"Best score · {shown} · All time"


async def test_what_is_asked_for_is_shown_though_it_is_empty(sim):
    await solo(sim, "yams")
    await sim.play(on=(await sim.slash(sim.red, "daily")).response)
    board = await opened(sim, variant="yacht")
    assert (title(board), [*options(board, "variant")]) == (
        "Best score · Yacht · All time",
        ["yams"],
    )
    assert title(await opened(sim, ranking="wins")).startswith("Most wins")
    assert title(await opened(sim, period="yesterday")).endswith("Yesterday")


async def test_no_menu_leads_to_an_empty_view(sim):
    await solo(sim, "yams")
    await sim.play(on=(await sim.slash(sim.red, "daily")).response)
    await sim.wait(5 * DAY)
    await sim.play(on=await sim.begin(sim.red, sim.blue, variant="kniffel"))
    board, seen = await opened(sim), set()
    to_see = [sim.snapshot(board)]
    while to_see:
        screen = to_see.pop()
        for menu in (each for each in ("measure", "variant", "period") if controls(screen, each)):
            for value in options(screen, menu):
                await sim.click(sim.red, screen, menu, value)
                assert "🥇" in board.content
                if title(board) not in seen:
                    seen.add(title(board))
                    to_see.append(sim.snapshot(board))
    assert {each.split(" · ")[0] for each in seen} == {
        *("Best score", "Best score, without practice", "Rating", "Most wins", "Daily game")
    }
    assert {each for each in seen if "Yams" in each} == {
        f"Best score · Yams · {period}" for period in ("All time", "This month", "Last week")
    }
