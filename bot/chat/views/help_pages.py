"""The help pages. A variant's page is made from its declaration."""

from bot.chat.incoming import controls
from bot.chat.views import text
from bot.chat.views.post import BLUE, Post, button, menu
from bot.locales import Language, translatable
from bot.locales.names import row_name, row_rule, variant_name, variant_note
from bot.rules import VARIANTS, Variant
from bot.rules.variants import YAHTZEE

FIRST_PAGE = "play"
_PAGES = {
    FIRST_PAGE: (
        translatable("How to play"),
        translatable(
            "`/yahtzee start` opens a table for up to five. Others press Join, the host presses "
            "Start. Name an opponent to challenge just them.\n"
            "Your turn opens with five dice thrown, and you may roll twice more:\n"
            "- Tap dice to hold them, then press **Roll**. A button like **66↻** keeps those dice "
            "and rolls in one tap.\n"
            "- Score with a green button or the **Score** menu, after any roll. Each row is used "
            "once, for 0 if the dice miss it.\n"
            "\nWhen every card is full, the highest total wins.\n\n"
            "Alone? `/yahtzee solo` is a private game, with a computer if you like. "
            "`/yahtzee daily` and `/yahtzee party` deal everybody here the same dice. "
            "`/yahtzee games` finds your open games."
        ),
    ),
    "tables": (
        translatable("Tables and absent players"),
        translatable(
            "A live turn has five minutes and a relaxed one a day. After that the others get a "
            "**Skip** button, which scores the dice as they lie. A quick turn has a minute, and "
            "is skipped by itself. Three skips in a row forfeit.\n"
            "A table without a move for an hour (relaxed: a week) closes, and the player on turn "
            "forfeits. In a DM or group chat it waits for two weeks, and then counts for nobody.\n"
            "- `/yahtzee board` brings the board to the bottom.\n"
            "- `/yahtzee leave` gives up. That counts as a loss.\n"
            "- Moderators have `/yahtzee end` for a table and `/yahtzee strike` for a result."
        ),
    ),
    "coach": (
        translatable("Getting better"),
        translatable(
            "**Review** splits your score into luck and choices. **Step through** shows each "
            "move, and **Retry** lets you try your mistakes again. A move that gives up points "
            "for a better chance to win is a good gamble, and no mistake.\n"
            "The points that your choices cost are in `/yahtzee stats`, and in the Skill ranking. "
            "An outside solver could cheat that.\n"
            "Perfect plays for the highest expected score, and **Champion** for the best chance "
            "to win. Neither sees the coming dice."
        ),
    ),
    "party": (
        translatable("Parties and the daily game"),
        translatable(
            "`/yahtzee party` lets up to 200 play at once. Everybody who presses **Play** gets a "
            "private board with the same dice. A game ends after its minutes or, if those are 30 "
            "or fewer, a minute after all cards are full. An unfinished card counts as it stands, "
            "and an empty one has no place. Over several games "
            "the totals add up, and the winner earns a title.\n"
            "`/yahtzee daily` is one attempt a day, on the same dice for everybody here. "
            "`/yahtzee-settings` can have the results posted.\n"
            "Neither changes your rating. Take both lightly: a second account could scout the dice."
        ),
    ),
    "scores": (
        translatable("Rankings, hints and fair dice"),
        translatable(
            "`/yahtzee leaderboard` and `/yahtzee stats` show this server's results. "
            "A game that ends before half its rounds earns no win, and changes the rating of "
            "leavers only.\n"
            "**Hint** (in games with one person) takes the game off the rankings. **Review** "
            "judges a finished game. In both, “best” means the highest expected score, which is "
            "not always the best chance to win.\n"
            "The daily game has a ranking of its own. Take it lightly: a second account could "
            "scout the dice.\n"
            "All dice follow from a secret whose hash is shown before the first roll. **Verify** "
            "checks a finished game.\n"
            "`/yahtzee data` shows or deletes what is stored about you."
        ),
    ),
}
PAGES = (*_PAGES, *VARIANTS)


def page(t: Language, key: str, *, in_chat: bool = False, in_server: bool = True) -> Post:
    titles = {key: t(title) for key, (title, _) in _PAGES.items()} | {
        key: t("Rules: {variant}", variant=variant_name(t, variant))
        for key, variant in VARIANTS.items()
    }
    body = t(_PAGES[key][1]) if key in _PAGES else _rules(t, VARIANTS[key])
    if key == FIRST_PAGE and in_chat:
        limits = t("In this chat only a relaxed turn brings a ping, and there are no settings.")
        hidden = t("If this server keeps my replies private, only solo and daily games work.")
        body += f"\n-# {limits} {hidden}" if in_server else f"\n-# {limits}"
    play = [button(t("Play solo"), controls.PlaySolo(), BLUE)] if key == FIRST_PAGE else []
    return Post(
        f"### {titles[key]}\n{body}",
        [play, [menu(controls.HelpPage(), titles.items(), chosen=key)]],
    )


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
        "- "
        + t("**{first} to {last}**: the dice that show that face", first=upper[0], last=upper[-1]),
        "- " + bonus + (growth if variant.bonus_growth else ""),
        *(f"- {row_rule(t, variant, row)}" for row in variant.rows if not row.upper),
        "",
        jokers
        if variant.joker_bonus
        else t("There are no jokers, and five alike are no Full House."),
        variant_note(t, variant),
        text.small(t("“Sum” is the sum of all five dice.")),
    )
