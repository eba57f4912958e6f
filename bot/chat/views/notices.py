"""Short messages: refusals, questions and reminders."""

from enum import Enum

from bot.chat.views import text
from bot.chat.views.post import RED, Post, button
from bot.errors import Refused
from bot.locales import Language, later
from bot.locales.names import variant_name
from bot.rules import Illegal
from bot.tables import deadlines
from bot.tables.refusals import Denied
from bot.tables.table import Table

REFUSALS: dict[Enum, str] = {
    Illegal.UNKNOWN_ROW: later("This card has no such row. Pick one from the Score menu."),
    Illegal.ROW_FILLED: later("That row is filled. Pick another one."),
    Illegal.JOKER_GOES_ELSEWHERE: later("A joker cannot go there. Pick a row from the Score menu."),
    Illegal.NO_ROLLS_LEFT: later("You have no rolls left. Pick a row to score."),
    Illegal.ALL_DICE_HELD: later(
        "You are holding all five. Release a die, or pick a row to score."
    ),
    Illegal.ALREADY_OUT: later("You have left this game already."),
    Illegal.GAME_OVER: later("This game is over. `/yahtzee start` opens a new one."),
    Denied.STALE: later("The game has moved on. Look at the board and try again."),
    Denied.MALFORMED: later("I do not know that control. `/yahtzee board` brings a fresh board."),
    Denied.NO_SUCH_GAME: later(
        "I do not know that game any more. `/yahtzee start` opens a new one."
    ),
    Denied.NO_TABLE_HERE: later(
        "There is no table in this channel. `/yahtzee start` opens one. `/yahtzee solo` and "
        "`/yahtzee daily` bring back a private game."
    ),
    Denied.CHANNEL_BUSY: later("This channel has a table already. `/yahtzee board` shows it."),
    Denied.NEEDS_SERVER: later("That only works in a server. Here you can play `/yahtzee solo`."),
    Denied.NO_THREAD: later(
        "For that I need Create Public Threads and Send Messages in Threads. "
        "Ask a moderator, or use another channel."
    ),
    Denied.NO_FILES: later("For that I need Attach Files here. Ask a moderator to allow it."),
    Denied.NOT_SEATED: later(
        "You are not playing at this table. `/yahtzee solo` starts a game of your own."
    ),
    Denied.NOT_YOUR_TURN: later("It is not your turn yet. The board names who is rolling."),
    Denied.ALREADY_SEATED: later(
        "You have a seat already. The game begins when the host presses Start."
    ),
    Denied.BEGUN_WITHOUT: later(
        "The game has begun without you. `/yahtzee start` offers a table in a thread."
    ),
    Denied.BEGUN_WITH: later("The game has begun, and you are in it. `/yahtzee leave` gives up."),
    Denied.TABLE_FULL: later(
        "All five seats are taken. `/yahtzee start` offers a table in a thread."
    ),
    Denied.RESERVED: later(
        "These seats are reserved. `/yahtzee start` offers a table in a thread. If this lobby "
        "stays idle, you can cancel it {when}."
    ),
    Denied.REMOVED: later(
        "The host removed you from this lobby. `/yahtzee start` offers a table in a thread."
    ),
    Denied.HOST_ONLY: later("Only the host can do that."),
    Denied.HOST_STARTS: later(
        "The host starts the game. If they stay silent, you can start it {when}."
    ),
    Denied.MODERATORS_ONLY: later("That takes the Manage Messages permission. Ask a moderator."),
    Denied.MANAGERS_ONLY: later("That takes the Manage Server permission. Ask an administrator."),
    Denied.OWN_TURN: later("Skip is for the others. It is still your turn, so go ahead."),
    Denied.NOT_OVERDUE: later("The player on turn still has time."),
    Denied.NO_HINTS: later("This game has no hints. Review shows the best moves afterwards."),
    Denied.NOT_FINISHED: later("That is only there for a finished game."),
    Denied.ALREADY_FINISHED: later(
        "That game has finished, and it counts. `/yahtzee strike` takes it off the rankings."
    ),
    Denied.PRIVATE_GAME: later("That game is private."),
    Denied.DAY_NOT_OVER: later(
        "Others can still play today's dice, so this stays closed until the day ends, {when}."
    ),
    Denied.DAILY_USED: later("You have had today's attempt. The next game begins {when}."),
    Denied.ALREADY_SHARED: later("You have shared this result already."),
    Denied.TOO_MANY_GAMES: later(
        "You are in {most} open games. Try again when you have finished or left one."
    ),
    Denied.TOO_FAST: later("That was a lot of pictures. Try again {when}."),
    Denied.RESTARTING: later("I am restarting. Your game is saved: try again in a minute."),
}
NOT_SAVED = later(
    "I could not reach my database, so nothing changed. Try again, and tell whoever hosts me if it"
    " lasts."
)
NOT_SOLVED = later("My solver is not available. Try again in ten minutes.")
NOT_ALLOWED = later(
    "Discord did not let me show that. Your game is saved: try `/yahtzee board`, or ask a "
    "moderator to check View Channel, Send Messages and Attach Files for me."
)
BROKEN = later("Something went wrong on my side. Please try again.")


def refusal(t: Language, refused: Refused) -> Post:
    details = refused.details | {"when": text.when(refused.details.get("when"))}
    return Post(t(REFUSALS[refused.reason], **details))


def question(asked: str, answer: str, custom_id: str) -> Post:
    """A confirmation. To say no is to dismiss the message."""
    return Post(asked, [[button(answer, custom_id, RED)]])


def moved(t: Language, table: Table) -> Post:
    return Post(t("The board has moved: {link}", link=text.link(table)))


def reminder(t: Language, table: Table, user_id: int, deadline: int) -> Post:
    call = t(
        "{player}, it is your turn in {variant}: {link}",
        player=text.mention(user_id),
        variant=variant_name(t, table.variant),
        link=text.link(table),
    )
    ends = t("Turn ends {when}", when=text.when(deadline))
    return Post(text.lines(call, text.small(ends) if deadlines.can_be_skipped(table) else None))
