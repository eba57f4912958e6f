"""The lobby, and what people are told when its channel is taken."""

from bot.chat.incoming import controls
from bot.chat.views import text
from bot.chat.views.context import RenderContext
from bot.chat.views.post import BLUE, GREEN, RED, Component, Post, button, menu, people_menu
from bot.locales import Language
from bot.locales.names import LEVELS, variant_name
from bot.rules import VARIANTS, Variant
from bot.rules.game import MAX_SEATS
from bot.tables import deadlines
from bot.tables.table import Pace, Table


def lobby(context: RenderContext, table: Table) -> Post:
    t = context.t
    seats, host = range(len(table.seats)), text.name(t, table, table.seat_of(table.host_id) or 0)
    names = ", ".join(text.name(t, table, at) for at in seats)
    awaited = ", ".join(text.guest(table, user_id) for user_id in table.awaited)
    closes = context.when(deadlines.closes(table))
    content = text.lines(
        context.title(table, t(text.PACES[table.pace])),
        t("{host} is hosting.", host=host)
        if table.invitation_only and not awaited
        else t("{host} is hosting. Press Join to play.", host=host)
        if len(seats) < MAX_SEATS
        else t("The table is full. {host}, press Start.", host=host),
        t("Players ({n} of {most}): {names}", n=len(seats), most=MAX_SEATS, names=names),
        t("Seats are reserved for {names}.", names=awaited) if awaited else None,
        t("Nobody else can join until the host opens the table.")
        if table.invitation_only and not awaited
        else None,
        t("Alone? Add a computer, or press Start to practise.") if len(seats) == 1 else None,
        context.small_print(table, t("Closes {when}", when=closes)),
        context.missing_permissions(table),
    )
    return Post(content, _controls(t, table))


def busy(t: Language, table: Table, offer: controls.OpenThread | None) -> Post:
    notice = t(
        "This channel has a table already: {link}\n`/yahtzee board` brings it down here.",
        link=text.link(table),
    )
    if offer is None:
        return Post(text.lines(notice, t("`/yahtzee solo` starts a game of your own.")))
    return Post(notice, [[button(t("Start in a new thread"), offer, BLUE)]])


def _controls(t: Language, table: Table) -> list[list[Component]]:
    closed = table.invitation_only and not table.awaited
    full = len(table.seats) == MAX_SEATS
    others: list[tuple[Variant | Pace, str]] = [
        *((each, variant_name(t, each)) for each in VARIANTS.values() if each is not table.variant),
        *((each, t(name)) for each, name in text.PACES.items() if each is not table.pace),
    ]
    # Computers of one level are alike, so the menu has one line for them.
    removable = {
        seat.computer or seat.user_id or 0: text.label(t, table, at)
        for at, seat in enumerate(table.seats)
        if seat.user_id != table.host_id
    }
    return [
        [
            button(t("Another table"), controls.AnotherTable(table.id), GREEN)
            if full
            else button(t("Join"), controls.Join(table.id), GREEN),
            button(t("Leave"), controls.Leave(table.id)),
            button(t("Start"), controls.Begin(table.id), BLUE),
            button(t("Cancel"), controls.Cancel(table.id), RED),
            *([button(t("Open to all"), controls.OpenToAll(table.id))] if closed else []),
        ],
        [
            menu(
                controls.AddComputer(table.id, len(table.seats)),
                ((level, f"🤖 {t(name)}") for level, name in LEVELS.items()),
                t("Add computer…"),
                disabled=len(table.seats) + len(table.awaited) >= MAX_SEATS,
            )
        ],
        [
            people_menu(
                controls.Reserve(table.id),
                t("Reserve the seats for…"),
                MAX_SEATS - 1,
                table.reserved,
            )
        ],
        [menu(controls.Remove(table.id), removable.items(), t("Remove a player…"))]
        if removable
        else [],
        [menu(controls.ChooseRules(table.id), others, t("Change rules or pace…"))],
    ]
