"""A leaderboard, as text that fits a phone."""

from datetime import date
from functools import partial

from bot.chat.incoming import controls
from bot.chat.views import daily, text
from bot.chat.views.post import Component, Post, menu, pager
from bot.locales import Language, translatable
from bot.locales.names import variant_name
from bot.rules import VARIANTS
from bot.storage.rankings import GAMES_FOR_AVERAGE, Line, Measure, Page, Ranking
from bot.tables.calendar import Period

MEASURES = {
    Measure.BEST: translatable("Best score"),
    Measure.CONTESTED: translatable("Best score, without practice"),
    Measure.RATING: translatable("Rating"),
    Measure.WINS: translatable("Most wins"),
    Measure.AVERAGE: translatable("Average"),
    Measure.DAILY: translatable("Daily game"),
    Measure.TITLES: translatable("Party titles"),
    Measure.SKILL: translatable("Skill"),
}
PERIODS = {
    Period.ALL: translatable("All time"),
    Period.MONTH: translatable("This month"),
    Period.WEEK: translatable("This week"),
    Period.LAST_WEEK: translatable("Last week"),
    Period.YESTERDAY: translatable("Yesterday"),
}
_NOTES = {
    Measure.BEST: translatable("A score needs a full card and no hints."),
    Measure.RATING: translatable(
        "From games with two or more people. ? marks a provisional rating."
    ),
    Measure.WINS: translatable(
        "A win is first place, computers included, with two people playing half the rounds."
    ),
    Measure.AVERAGE: translatable("From {games} games up, each with two or more people."),
    Measure.DAILY: translatable(
        "Everybody gets the same dice. Over several days, the scores add up."
    ),
    Measure.CONTESTED: translatable("From games in which two people played half the rounds."),
    Measure.SKILL: translatable(
        "Points lost to choices in the last 20 full cards without hints, from five up. An outside "
        "solver could cheat this."
    ),
    Measure.TITLES: translatable("A title is first place in a party of two or more."),
}
_LEADERS = 3


def leaderboard(
    t: Language,
    ranking: Ranking,
    page: Page,
    asker: tuple[int, str],
    aside: str | None,
    today: date,
) -> Post:
    """`asker` is an id and a name; `aside` is one more line below the places."""
    asker_id, asker_name = asker
    scope = [variant_name(t, VARIANTS[ranking.variant]), t(PERIODS[ranking.period])]
    if ranking.measure is Measure.DAILY:
        scope = [" – ".join(map(t.day, dict.fromkeys(ranking.days(today))))]
    places = [_line(t, ranking.measure, line, asker_id) for line in page.lines]
    if not places:
        places = [t("Nobody is here yet. Play a game to be the first!")]
    elif page.own is None:
        places.append(t("{name} is not ranked here yet.", name=text.literal(asker_name)))
    elif page.own not in page.lines:
        own = _line(t, ranking.measure, page.own, asker_id)
        ahead = page.own.place <= page.lines[0].place
        places = [own, "…", *places] if ahead else [*places, "…", own]
    content = text.lines(
        text.dotted([f"🏆 **{t(MEASURES[ranking.measure])}**", *scope]),
        *places,
        aside,
        text.small(t(_NOTES[ranking.measure], games=GAMES_FOR_AVERAGE)),
    )
    return Post(content, _controls(t, ranking, page, asker_id))


def most_wins(t: Language, wins: Page) -> str | None:
    leaders = [f"{text.literal(line.name)} **{line.value}**" for line in wins.lines[:_LEADERS]]
    return "\n" + t("Most wins: {leaders}", leaders=text.dotted(leaders)) if leaders else None


def _line(t: Language, measure: Measure, line: Line, asker_id: int) -> str:
    tenths = measure in (Measure.AVERAGE, Measure.SKILL)
    value = (
        t.decimal(abs(line.value) if measure is Measure.SKILL else line.value)
        if tenths
        else str(line.value)
    )
    mark = "" if not line.marked else "?" if measure is Measure.RATING else " " + t("(practice)")
    pointer = " 👈" if line.user_id == asker_id else ""
    return f"**{line.place}.** {text.literal(line.name)} · **{value}**{mark}{pointer}"


def _controls(t: Language, ranking: Ranking, page: Page, asker_id: int) -> list[list[Component]]:
    view = (asker_id, VARIANTS[ranking.variant], ranking.measure, ranking.period)
    measures = ((measure, t(name)) for measure, name in MEASURES.items())
    rows = [[menu(controls.PickMeasure(*view), measures, chosen=ranking.measure)]]
    periods = {period: t(name) for period, name in PERIODS.items()}
    if ranking.measure is Measure.DAILY:
        periods[Period.ALL] = t("Today")
        rows.append([daily.play_button(t)])
    else:
        variants = ((each, variant_name(t, each)) for each in VARIANTS.values())
        rows.append([menu(controls.PickVariant(*view), variants, chosen=view[1])])
    rows.append([menu(controls.PickPeriod(*view), periods.items(), chosen=ranking.period)])
    rows.append(pager(t, partial(controls.TurnPage, *view), page.number, page.pages - 1))
    return rows
