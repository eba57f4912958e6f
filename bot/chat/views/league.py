"""What a league says in its channel."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.chat.incoming import controls
from bot.chat.views import party as party_views
from bot.chat.views import text
from bot.chat.views.components import BLUE, button
from bot.chat.views.context import RenderContext
from bot.chat.views.post import Post, Upload
from bot.locales import Language
from bot.pictures import league_table
from bot.pictures.lettering import drawable
from bot.rules.variants import DEFAULT_VARIANT
from bot.storage.rankings import Line, Measure
from bot.tables.leagues import MonthTable, Night, Rank, State
from bot.tables.parties import Party

_SHOWN, _NAMED = 10, 5


def announcement(t: Language, night: Night, party: Party) -> Post:
    if night.off:
        return Post(t("The league night of {day} is off.", day=t.day(night.day)))
    content = text.lines(
        "📣 " + t("**League night** begins {when}", when=text.when(round(night.starts_at))),
        text.small(format_of(t, party)),
    )
    return Post(content, [[button(t("🔔 Ping me"), controls.Remind(night.id, wanted=True), BLUE)]])


def reminder(t: Language, night: Night, *, wanted: bool) -> Post:
    """The private answer to the announcement's button."""
    if night.state != State.UPCOMING:
        play = button(t("Play"), controls.PlayParty(night.id), BLUE)
        return Post(t("The night has begun."), [[play]])
    said = t("I will ping you when the night begins.") if wanted else t("I will not ping you.")
    label = t("Do not ping me") if wanted else t("🔔 Ping me")
    return Post(said, [[button(label, controls.Remind(night.id, wanted=not wanted))]])


def calls(t: Language, party: Party, role_id: int | None, users: Sequence[int]) -> list[Post]:
    """The pings as a night opens. With nobody to ping, its own message is enough."""
    said = "🎉 " + t("League night has begun!")
    posts = party_views.calls(t, party, said, users)
    if not role_id:
        return posts
    first, *others = posts or [Post(said, [[party_views.play_button(t, party)]])]
    content = f"{first.content} {text.role(role_id, party.scope_id)}"
    everyone = role_id == party.scope_id
    first = replace(first, content=content, role=None if everyone else role_id, everyone=everyone)
    return [first, *others]


def table(context: RenderContext, month: MonthTable, next_start: int | None) -> Post:
    t, picture = context.t, _picture(context, month)
    places = _medals(t, month) if picture else text.first_few(t, month.ranks, _SHOWN, _place)
    content = text.lines(
        text.dotted([f"🏆 **{t('League')}**", t.month(month.first_day)]),
        *(places or [t("Nobody has points.")]),
        text.small(t("The best three nights of the month count.")),
        next_night(t, next_start),
    )
    everybody = button(t("Rankings"), controls.ShowLeagueMonth(month.first_day.toordinal()))
    return Post(content, [[everybody]], picture)


def crown(context: RenderContext, month: MonthTable, daily: Sequence[Line]) -> Post:
    """`daily` are those with the highest sum of the month's daily games."""
    t, champions = context.t, [rank.name for rank in month.leaders]
    won = t.plural(
        "👑 {month} · Champion: {names}",
        "👑 {month} · Champions: {names}",
        len(champions),
        month=t.month(month.first_day),
        names=text.names(t, champions, _NAMED),
    )
    best = text.names(t, [line.name for line in daily], _NAMED)
    content = text.lines(
        f"### {won}"
        if champions
        else t("{month}: there is no champion.", month=t.month(month.first_day)),
        *_medals(t, month),
        "📅 " + t("Best at the daily game: {names}, **{n}** in all", names=best, n=daily[0].value)
        if daily
        else None,
    )
    past = button(t("Past champions"), controls.ShowRanking(DEFAULT_VARIANT, Measure.CHAMPIONS))
    return Post(content, [[past] if champions else []], _picture(context, month))


def next_night(t: Language, starts_at: int | None) -> str | None:
    day_and_time = f"<t:{starts_at}:F>"
    return t("Next night: {when}", when=day_and_time) if starts_at else None


def format_of(t: Language, party: Party) -> str:
    games = t.plural("{n} game", "{n} games", party.games)
    minutes = t.plural("{n} min a game", "{n} min a game", party.minutes)
    return text.dotted([text.variant(t, party.variant), games, minutes])


def _medals(t: Language, month: MonthTable) -> list[str]:
    """The first three places, with those who share them."""
    return text.first_few(t, [rank for rank in month.ranks if rank.place <= 3], _NAMED, _place)


def _place(rank: Rank) -> str:
    return f"{text.rank(rank.place)} {text.literal(rank.name)} **{rank.points}**"


def _picture(context: RenderContext, month: MonthTable) -> Upload | None:
    if not context.can_upload or not month.ranks:
        return None
    t, nights = context.t, range(len(month.days))[-league_table.MOST_NIGHTS :]
    rows = [
        league_table.Row(
            rank.place,
            drawable(rank.name, rank.username),
            [
                league_table.Cell(each.points, each.counts) if each else None
                for each in map(rank.results.get, nights)
            ],
            rank.points,
        )
        for rank in month.ranks[:_SHOWN]
    ]
    title = text.dotted([t("League"), t.month(month.first_day)])
    headings = [f"#{at + 1}" for at in nights]
    alt_text = " ".join(f"{row.place}. {row.name}: {row.points}." for row in rows)
    draw = partial(league_table.draw, title, headings, t("Points"), rows)
    return Upload("league.png", draw, lambda: alt_text)
