"""A player's profile, and the list of badges behind it."""

from typing import NamedTuple

from bot import badges
from bot.chat.incoming import controls
from bot.chat.views import text
from bot.chat.views.post import BLUE, GREY, Component, Post, Upload, button
from bot.locales import Language, translatable
from bot.locales.names import HOUSE_RULES, variant_name
from bot.pictures import profile as pictures
from bot.pictures.lettering import drawable
from bot.pictures.profile import Card, Medal, Tile
from bot.rules import Variant
from bot.tables import modes
from bot.tables.judgement import trend
from bot.tables.parties import Format
from bot.tables.profiles import Profile

_NONE = "–"
_MODES = {
    modes.TABLE.id: translatable("Tables: {n}"),
    modes.SOLO.id: translatable("Solo: {n}"),
    modes.DAILY.id: translatable("Daily: {n}"),
    modes.PARTY.id: translatable("Parties: {n}"),
}
_TITLES = {
    Format.PARTY: translatable("Parties won: {n}"),
    Format.CUP: translatable("Cups won: {n}"),
    Format.NIGHT: translatable("League nights won: {n}"),
}


class Whose(NamedTuple):
    user_id: int
    name: str
    variant: Variant
    username: str = ""
    """For a picture, if its font lacks the name's letters."""


def profile(t: Language, whose: Whose, found: Profile, *, own: bool, drawn: bool) -> Post:
    key = whose.user_id, whose.variant
    post = [button(t("Post"), controls.PostProfile(whose.variant), BLUE)] if own else []
    if not found.games:
        post = [button(t("Play solo"), controls.PlaySolo(), BLUE)] if own else []
    more = [
        button(t("Details"), controls.ShowDetails(*key), GREY if post else BLUE),
        button(t("Badges"), controls.ShowBadges(*key)),
    ]
    return _post(t, whose, found, [*post, *more] if own or found.games else [], drawn=drawn)


def posted(t: Language, whose: Whose, found: Profile, *, drawn: bool) -> Post:
    mine = button(t("My profile"), controls.OwnStats(), BLUE)
    return _post(t, whose, found, [mine], drawn=drawn)


def list_of_badges(t: Language, whose: Whose, found: Profile) -> Post:
    """The ones that are held, and then how to earn the others."""
    held = badges.held(found.badges, found.career)
    content = text.lines(
        f"**{text.literal(whose.name)}** · {_count(t, held)}",
        *(f"🎖️ **{t(badge.name)}** · {t(badge.how)}" for badge in held),
        *(text.small(t(each.name), t(each.how)) for each in badges.BADGES if each not in held),
    )
    return Post(content, [[back(t, whose.user_id, whose.variant)]])


def back(t: Language, user_id: int, variant: Variant) -> Component:
    return button(t("◀ Profile"), controls.ShowProfile(user_id, variant))


def _post(
    t: Language, whose: Whose, found: Profile, buttons: list[Component], *, drawn: bool
) -> Post:
    card = _card(t, whose, found)
    heading = text.dotted([f"**{text.literal(whose.name)}**", text.variant(t, whose.variant)])
    lines = [
        *(
            f"{each.label}: {each.figure}" + f" ({each.note})" * bool(each.note)
            for each in card.tiles
        ),
        *card.lines,
        text.dotted([card.badges, *(medal.name for medal in card.medals)]),
    ]
    if not drawn:
        return Post(text.lines(heading, *lines), [buttons])
    alt_text = ". ".join((card.name, card.subtitle, *lines))
    return Post(
        heading, [buttons], Upload("profile.png", lambda: pictures.draw(card), lambda: alt_text)
    )


def _card(t: Language, whose: Whose, found: Profile) -> Card:
    career, rating, held = found.career, found.rating, badges.held(found.badges, found.career)
    titles = sum(career.titles.values()) + career.months
    variant = drawable(variant_name(t, whose.variant), t(HOUSE_RULES))
    tiles = [
        Tile(t("Games"), str(sum(found.games.values()))),
        Tile(t("Best score"), _NONE if found.best is None else text.number(found.best)),
        Tile(t("Streak"), str(found.streak), t("longest: {n}", n=career.longest_streak)),
        Tile(t("Rating"), text.rating(rating.shown, rating.provisional) if rating else _NONE),
        _skill(t, found),
        Tile(t("Titles"), str(titles)),
    ]
    won = [t(_TITLES[kind], n=career.titles[kind]) for kind in Format if kind in career.titles]
    won += [t("Months won: {n}", n=career.months)] * bool(career.months)
    lines = (
        text.dotted(
            t(said, n=found.games[mode]) for mode, said in _MODES.items() if mode in found.games
        ),
        text.dotted(won[:2]),
        text.dotted(won[2:]),
    )
    return Card(
        name=drawable(whose.name, whose.username),
        subtitle=variant,
        crowned=bool(titles),
        tiles=tiles,
        lines=list(filter(None, lines)),
        badges=_count(t, held),
        medals=[Medal(badge.emblem, t(badge.name)) for badge in reversed(held)],
    )


def _skill(t: Language, found: Profile) -> Tile:
    """Fewer lost points are better, so its curve is drawn upside down."""
    if found.skill is None:
        return Tile(t("Skill"), _NONE)
    note = t("points lost a game")
    if (course := trend(found.losses)) and (change := course.change):
        said = (
            translatable("lately {points} better")
            if change < 0
            else translatable("lately {points} worse")
        )
        note = t(said, points=t.decimal(abs(change)))
    return Tile(t("Skill"), t.decimal(-found.skill), note, [-each for each in found.losses])


def _count(t: Language, held: list[badges.Badge]) -> str:
    return t("Badges: {n} of {all}", n=len(held), all=len(badges.BADGES))
