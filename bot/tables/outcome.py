"""What a finished game is worth: what counts, who won, who earns an honour, and the new ratings."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from bot.rules.dice import all_alike
from bot.rules.game import Game
from bot.tables.modes import Counts
from bot.tables.ratings import Finish, Rating, Repeats, rate
from bot.tables.recap import Award, Honour
from bot.tables.table import Table


class History(NamedTuple):
    """How the rankings stood before the game. The maps are by user."""

    record: int | None = None
    bests: Mapping[int, int] = {}
    ratings: Mapping[int, Rating] = {}
    repeats: Repeats | None = None


class Result(NamedTuple):
    """How one person did."""

    seat: int
    user_id: int
    counts: Counts
    people: int
    contested: bool
    place: int
    won: bool
    forfeited: bool
    score: int | None
    """None without a full card."""
    upper_bonus: int
    yahtzees: int


class Outcome(NamedTuple):
    results: list[Result]
    awards: list[Award]
    ratings: dict[int, Rating]
    """Those that changed."""


def settle(table: Table, history: History) -> Outcome:
    assert table.game
    results = [_result(table, table.game, seat) for seat in table.people]
    if Counts.RANKINGS not in results[0].counts or table.scope_id is None:
        return Outcome(results, [Award(result.seat) for result in results], {})
    people = [Finish(result.user_id, result.place, result.forfeited) for result in results]
    ratings = rate(history.ratings, people, contested=table.contested, repeats=history.repeats)
    awards = []
    for result in results:
        award = Award(result.seat, _honour(result, results, history))
        if new := ratings.get(result.user_id):
            moved = new.shown - history.ratings.get(result.user_id, Rating()).shown
            award = Award(award.seat, award.honour, new.shown, moved, new.provisional)
        awards.append(award)
    return Outcome(results, awards, ratings)


def tally(users: Collection[int], games: Iterable[Mapping[int, int]]) -> dict[int, int]:
    """How often each was ahead of all the others, given the places of each game by user."""
    wins = dict.fromkeys(users, 0)
    for places in games:
        first, *rest = sorted(users, key=places.__getitem__)
        wins[first] += all(places[first] < places[other] for other in rest)
    return wins


def _result(table: Table, game: Game, seat: int) -> Result:
    card, forfeited, user_id = game.cards[seat], seat in game.out, table.seats[seat].user_id
    assert user_id is not None
    scored = (move for move in game.moves if move.seat == seat and move.entry)
    only_opened = table.mode.counts_unfinished and not card.entries
    return Result(
        seat,
        user_id,
        counts=Counts.NOWHERE if table.hinted or only_opened else table.mode.counts,
        people=len(table.people),
        contested=table.contested,
        place=game.places[seat],
        won=table.contested and seat in game.winners,
        forfeited=forfeited,
        score=card.total if card.full and not forfeited else None,
        upper_bonus=card.upper_bonus,
        yahtzees=sum(all_alike(move.dice) for move in scored),
    )


def _honour(own: Result, results: list[Result], history: History) -> Honour | None:
    """A first score beats nothing, and earns no honour."""
    if own.score is None:
        return None
    highest = max(result.score for result in results if result.score is not None)
    if history.record is not None and own.score == highest > history.record:
        return Honour.RECORD
    return Honour.BEST if own.score > history.bests.get(own.user_id, own.score) else None
