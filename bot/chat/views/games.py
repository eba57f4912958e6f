"""One person's open games, and what else they could play."""

from collections.abc import Sequence

from bot.chat.incoming import controls
from bot.chat.views import text
from bot.chat.views.post import BLUE, Component, Post, button
from bot.locales import Language
from bot.locales.names import variant_name
from bot.tables import modes
from bot.tables.parties import Party
from bot.tables.table import Table

_ROOM = 1700
"""Characters for the lists, of a message's 2,000."""
_BUTTONS_PER_ROW, _MOST_BUTTONS = 5, 20


def overview(
    t: Language,
    user_id: int,
    own: Sequence[Table],
    lobbies: Sequence[Table],
    *,
    daily_open: bool,
    party: Party | None,
) -> Post:
    shared = [table for table in own if table.venue.shared]
    due = [table for table in shared if _waits_for(table, user_id)]
    lists = {
        t("**Your turn**"): due,
        t("**Waiting for others**"): [table for table in shared if table not in due],
        t("**Lobbies with a free seat**"): lobbies,
    }
    lines: list[str] = []
    left_out = 0
    for heading, tables in lists.items():
        for at, table in enumerate(tables):
            entry = f"- {_summary(t, table)} · {text.link(table)}"
            line = entry if at else text.lines(heading, entry)
            if left_out or sum(map(len, (*lines, line))) > _ROOM:
                left_out += 1
            else:
                lines.append(line)
    buttons = [
        button(_summary(t, table), controls.Resume(table.id))
        for table in own
        if not table.venue.shared and table.mode is not modes.DAILY
    ]
    content = text.lines(
        *lines,
        "" if lines else None,
        text.more(t, left_out) if left_out else None,
        None if own else t("You are in no open game. `/yahtzee start` opens one."),
        t("The buttons bring your private games back.") if buttons else None,
        t("Today's daily game is still open for you.")
        if daily_open
        else t("Today's daily game is over for you."),
    )
    if daily_open:
        buttons.insert(0, button(t("Play today's game"), controls.PlayDaily(), BLUE))
    if party:
        buttons.insert(0, button(t("Join the party"), controls.PlayParty(party.id), BLUE))
    return Post(content, _in_rows(buttons[:_MOST_BUTTONS]))


def _waits_for(table: Table, user_id: int) -> bool:
    return user_id in table.awaited or bool(table.on_turn and table.on_turn.user_id == user_id)


def _summary(t: Language, table: Table) -> str:
    if game := table.game:
        stage = t("round {n} of {rounds}", n=game.round, rounds=len(game.variant.rows))
    else:
        stage = t("invitation") if table.invitation_only else t("lobby")
    party = t("Party") if table.mode is modes.PARTY else None
    return text.dotted([party, variant_name(t, table.variant), stage])


def _in_rows(buttons: list[Component]) -> list[list[Component]]:
    return [buttons[at : at + _BUTTONS_PER_ROW] for at in range(0, len(buttons), _BUTTONS_PER_ROW)]
