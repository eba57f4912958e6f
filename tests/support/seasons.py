"""A league on the simulator, whose clock begins on Thursday 1 January 2026 at midnight UTC."""

from datetime import UTC, datetime

from tests.support.sim_harness import controls, said

ROWS = ("ones", "twos", "threes", "fours", "fives", "sixes")


async def league(sim, by=None, **options):
    """The command, which is not among those of `sim.slash`."""
    return await (by or sim.manager).slash(sim.channel, "yahtzee-league", **options)


async def start(sim, by=None, **options):
    usual = {"day": "friday", "time": "20:00", "variant": "yacht"}
    return (await league(sim, by, **usual | options)).response


async def until(sim, when):
    """Wait until ten seconds after a time in UTC, such as "01-02 20:00"."""
    await sim.wait(seconds_to(sim, when) + 10)


def seconds_to(sim, when):
    moment = datetime.fromisoformat(f"2026-{when}").replace(tzinfo=UTC)
    return (moment - sim.env.now()).total_seconds()


async def board(sim, person, message):
    result = await sim.press(person, "play", on=message)
    return (result.followups or [result.response])[-1]


async def score(sim, person, message, face, *, full=False):
    """Four of this face in its row or, for a full card, in every round."""
    sim.rig((face, face, face, face, 1 + (face == 1)))
    own = await board(sim, person, message)
    await sim.pick(person, "score", ROWS[face - 1], on=own)
    return await sim.play(on=own) if full else own


async def night(sim, day, faces):
    """Each person scores once, with their face. Gives the month's table that follows."""
    await until(sim, f"{day} 20:00")
    message = next(each for each in reversed(sim.messages()) if controls(each, "endparty"))
    for person, face in faces.items():
        await score(sim, person, message, face)
    await sim.wait(610)
    return sim.messages()[-1]


def places(message):
    """The lines of a table or a ranking, without their markup."""
    lines = said(message).replace("*", "").replace(" ·", "").replace(" 👈", "").splitlines()
    return [line for line in lines[1:] if line[0] in "🥇🥈🥉123456789"]


def told(sim, words):
    return [each for each in sim.messages() if words in said(each)]


async def strike(sim, person, on_day):
    (game_id,) = sim.sql(
        """SELECT games.id FROM games LEFT JOIN party_games USING (event_id)
            LEFT JOIN nights ON nights.id = party_id
        WHERE host_id = ? AND coalesce(nights.day, games.day) = ?""",
        person.id,
        f"2026-{on_day}",
    )[0]
    listed = (await sim.slash(sim.moderator, "strike", player=person)).response
    await sim.pick(sim.moderator, "strike", str(game_id), on=listed)
    await sim.wait(6)


async def erase(sim, person):
    panel = (await sim.slash(person, "data")).response
    await sim.press(person, "delete", on=panel)
    await sim.press(person, "erase", on=panel)
    await sim.wait(6)


async def stop(sim, by, plan):
    """Gives the plan as it is afterwards."""
    question = (await sim.press(by, "askstop", on=plan)).response
    await sim.press(by, "stopleague", on=question)
    return question
