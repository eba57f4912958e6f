"""What has just happened in a game, in words."""

from bot.chat.views import text
from bot.locales import Language, translatable
from bot.locales.names import row_name
from bot.rules.game import MAX_SEATS, Act, Game, Move
from bot.rules.rows import FIVE_ALIKE
from bot.rules.variants import YAHTZEE
from bot.tables.table import Table

CROWD = 3
"""With more seats than this, a phone has no room for long stories."""
_SENTENCES = {
    Act.SCORE: translatable("{name} scored **{points}** in {row} with {dice}."),
    Act.SKIP: translatable("{name} was skipped: **{points}** in {row} with {dice}."),
    Act.LEAVE: translatable("{name} left the game."),
    Act.FORFEIT: translatable("{name} was skipped three times in a row and forfeits."),
    Act.ABANDON: translatable("{name} did not come back and forfeits."),
}


def latest(table: Table, game: Game) -> list[Move]:
    """The last entry that a person made, and all but the rolls since."""
    moves: list[Move] = []
    for move in reversed(game.moves):
        if move.act is not Act.ROLL:
            moves.insert(0, move)
        if len(moves) == MAX_SEATS or (move.entry and not table.seats[move.seat].computer):
            break
    return moves


def told(t: Language, table: Table, game: Game) -> list[str]:
    moves = latest(table, game)
    scores = [move for move in moves if move.act is Act.SCORE]
    if len(table.seats) <= CROWD and len(scores) <= 2:
        return [_sentence(t, table, game, move) for move in moves]
    brief = text.small(*(_brief(t, table, game, move) for move in scores))
    others = [_sentence(t, table, game, move) for move in moves if move not in scores]
    return [brief, *others] if brief else others


def _brief(t: Language, table: Table, game: Game, move: Move) -> str:
    assert move.entry
    name, row = text.name(t, table, move.seat), row_name(t, game.variant, move.entry.row)
    points = text.points(t, move.entry.points, move.entry.bonus)
    return t("{name}: **{points}** in {row}", name=name, points=points, row=row)


def totals(t: Language, table: Table, game: Game) -> str:
    seats = sorted(game.in_play, key=lambda seat: -game.cards[seat].total)
    return text.dotted(f"{text.name(t, table, at)} **{game.cards[at].total}**" for at in seats)


def _sentence(t: Language, table: Table, game: Game, move: Move) -> str:
    name = text.name(t, table, move.seat)
    if not move.entry and move.seat in game.in_play:
        if table.called_off:
            return t("A moderator ended the game here. {name} keeps the win.", name=name)
        if move.act is Act.ABANDON:
            return t("{name} did not fill the card in time, and keeps the win.", name=name)
        return t("{name} stopped here, with the win.", name=name)
    if not move.entry:
        return t(_SENTENCES[move.act], name=name)
    row, points, bonus = row_name(t, game.variant, move.entry.row), *move.entry[1:]
    if table.seats[move.seat].computer:
        steps = " → ".join(_steps(t, game, move))
        values = {"name": name, "steps": steps, "points": points, "row": row}
        story = t("{name}: {steps} → **{points}** in {row}.", **values)
    else:
        dice = _unbroken(text.faces(move.dice))
        story = t(_SENTENCES[move.act], name=name, points=points, row=row, dice=dice)
    if bonus:
        return f"🎉 {story} " + t("**{points} bonus points!**", points=bonus)
    return f"🎉 {story}" if move.entry.row == YAHTZEE and FIVE_ALIKE.match(move.dice) else story


def _steps(t: Language, game: Game, entry: Move) -> list[str]:
    """A computer's whole turn: each roll, with what it kept in between."""
    steps = []
    for move in game.moves:
        if (move.act, move.seat, move.round) == (Act.ROLL, entry.seat, entry.round):
            if move.roll > 1:
                kept = text.faces(move.kept_faces)
                steps.append(t("kept {dice}", dice=kept) if kept else t("kept none"))
            steps.append(text.faces(move.dice))
    return list(map(_unbroken, steps))


def _unbroken(words: str) -> str:
    """A hand that wraps on a phone reads like two."""
    return words.replace(" ", "\N{NO-BREAK SPACE}")


def shout(t: Language, game: Game) -> str:
    return t("{yahtzee}!", yahtzee=row_name(t, game.variant, YAHTZEE))
