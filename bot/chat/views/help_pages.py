"""The help pages. A variant's page is made from its declaration."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.incoming import controls
from bot.chat.incoming.ids import Control
from bot.chat.views import text
from bot.chat.views.post import BLUE, GREY, Post, button, menu
from bot.locales import Language, translatable
from bot.locales.names import row_name, row_rule, variant_name, variant_note
from bot.rules import VARIANTS, Variant
from bot.rules.variants import YAHTZEE

FIRST_PAGE = "play"


class _Page(NamedTuple):
    title: str
    body: str
    games: Sequence[tuple[str, Control]]
    """The buttons that lead to a game."""


_TABLE = translatable("New table"), controls.NewTable()
_SOLO = translatable("Play solo"), controls.PlaySolo()
_PAGES = {
    FIRST_PAGE: _Page(
        translatable("How to play"),
        translatable(
            "🎲 Roll five dice, up to three times a turn. Tap dice to hold them, or **66↻** to "
            "keep those and roll.\n"
            "✏️ Then score them in an empty row. Each row is used once.\n"
            "🏆 When the cards are full, the highest total wins.\n\n"
            "`/yahtzee games` has every way to play."
        ),
        (_TABLE, _SOLO),
    ),
    "tables": _Page(
        translatable("Playing with friends"),
        translatable(
            "`/yahtzee start` opens a table for up to five, also in a group chat. Under "
            "**Options** the host adds computers and picks the pace: a minute, five minutes or a "
            "day for each turn.\n"
            "A late player can be skipped, and three skips in a row forfeit. In a group chat, only "
            "the slowest pace pings.\n\n"
            "`/yahtzee board` brings the board to the bottom.\n"
            "`/yahtzee leave` gives up."
        ),
        (_TABLE,),
    ),
    "party": _Page(
        translatable("Parties and the daily game"),
        translatable(
            "Everybody gets the same dice, on a board of their own.\n\n"
            "📅 `/yahtzee daily` is one game a day. Beat the perfect player, and keep your "
            "streak.\n"
            "🎉 `/yahtzee party` lets up to 200 play at once, and its winner earns a title."
        ),
        (
            (translatable("Daily"), controls.PlayDaily()),
            (translatable("Party"), controls.NewParty()),
        ),
    ),
    "coach": _Page(
        translatable("Getting better"),
        translatable(
            "After a game, **Review** tells luck from choices, and **Retry** lets you try your "
            "mistakes again.\n"
            "Alone, **Hint** shows the best moves. That game is then not ranked.\n\n"
            "Of the computers, Perfect plays for the most points and Champion for the win. "
            "Neither sees the coming dice."
        ),
        (_SOLO,),
    ),
    "scores": _Page(
        translatable("Rankings and fair dice"),
        translatable(
            "`/yahtzee leaderboard` shows the best players here, and `/yahtzee stats` anybody's "
            "figures.\n"
            "All dice are fixed before the first roll. **Verify**, under Review, proves it.\n\n"
            "`/yahtzee data` shows or deletes what is stored about you."
        ),
        (_TABLE,),
    ),
}
PAGES = (*_PAGES, *VARIANTS)


def page(t: Language, key: str) -> Post:
    titles = {key: t(each.title) for key, each in _PAGES.items()} | {
        key: t("Rules: {variant}", variant=variant_name(t, variant))
        for key, variant in VARIANTS.items()
    }
    if key in _PAGES:
        body, games = t(_PAGES[key].body), _PAGES[key].games
    else:
        body, games = _rules(t, VARIANTS[key]), [(_SOLO[0], controls.PlayVariant(VARIANTS[key]))]
    play = [button(t(label), to, GREY if at else BLUE) for at, (label, to) in enumerate(games)]
    pages = menu(controls.HelpPage(), titles.items(), chosen=key)
    return Post(f"### {titles[key]}\n{body}", [play, [pages]])


def _rules(t: Language, variant: Variant) -> str:
    upper = [row_name(t, variant, row.id) for row in variant.rows if row.upper]
    bonus = t(
        "**Bonus**: {points} when these add up to {goal} or more",
        points=variant.bonus,
        goal=variant.bonus_from,
    )
    growth = t(", and {n} more for each point beyond", n=variant.bonus_growth)
    jokers = t(
        "With the Yahtzee row filled, five alike are a **joker**. They earn {points} bonus points "
        "if that row holds 50, and must go in the upper row of their face. If that is filled, they "
        "go in any lower row at its full value or, with none open, in an upper row for 0.",
        points=variant.joker_bonus,
    )
    if not variant.jokers:
        jokers = t(
            "With the {yahtzee} row filled, five alike earn {points} bonus points if that row "
            "holds 50. They are no joker, and must go in an empty row where they score or, with "
            "none, in any for 0.",
            yahtzee=row_name(t, variant, YAHTZEE),
            points=variant.joker_bonus,
        )
    return text.lines(
        t("**{first} to {last}**: the dice that show that face", first=upper[0], last=upper[-1]),
        bonus + (growth if variant.bonus_growth else ""),
        *(row_rule(t, variant, row) for row in variant.rows if not row.upper),
        text.small(
            jokers
            if variant.joker_bonus
            else t("There are no jokers, and five alike are no Full House.")
        ),
        text.small(variant_note(t, variant)),
        text.small(t("“Sum” is the sum of all five dice.")),
    )
