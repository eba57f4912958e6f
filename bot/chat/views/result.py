"""A table that has closed: its result, or why it has none."""

from bot.chat.incoming import controls
from bot.chat.views import challenge, daily, news, text
from bot.chat.views.context import RenderContext
from bot.chat.views.post import BLUE, Component, Post, button
from bot.locales import Language, translatable
from bot.rules.game import Game
from bot.storage.rankings import Measure
from bot.tables.modes import Counts
from bot.tables.recap import Award, Honour, Recap
from bot.tables.table import Phase, Table

_CLOSINGS = {
    Phase.CANCELLED: translatable("The lobby was cancelled."),
    Phase.DECLINED: translatable("The challenge was declined."),
    Phase.EXPIRED: translatable("Time ran out before this game was played."),
    Phase.ENDED: translatable("This table was ended early. It counts for nobody."),
}
_HONOURS = {
    Honour.BEST: translatable("🌟 personal best"),
    Honour.RECORD: translatable("👑 server record"),
}


def closed(context: RenderContext, table: Table) -> Post:
    t = context.t
    why = t(_CLOSINGS[table.phase])
    if table.phase is Phase.EXPIRED and table.event:
        why = t("The day ended before the card was full.")
    elif table.phase is Phase.EXPIRED and table.game:
        why = t("This game was left unfinished. It counts for nobody.")
    elif table.phase is Phase.EXPIRED and table.challenge:
        why = t("The challenge has lapsed.")
    return Post(text.lines(context.title(table, t("closed")), why), [_again(t, table)])


def result(context: RenderContext, table: Table, game: Game, recap: Recap) -> Post:
    t = context.t
    card, picture = context.card(table, game)
    places, awards = game.places, {award.seat: award for award in recap.awards if not recap.struck}
    order = sorted(range(len(places)), key=places.__getitem__)
    uneven = any(len(game.cards[at].entries) > game.rounds_complete for at in game.in_play)
    provisional = len(order) <= news.CROWD and any(award.provisional for award in awards.values())
    running = table.event is not None and table.event.left(context.now) > 0
    story = table.people_in_play and (len(table.seats) <= news.CROWD or not game.moves[-1].entry)
    content = text.lines(
        f"### {headline(t, table, game)}",
        t("**Struck by a moderator:** this game counts for nobody.") if recap.struck else None,
        *(_line(t, table, game, seat, awards.get(seat)) for seat in order if not table.event),
        _losses(t, table, recap, order),
        *_in_event(t, table, recap, running=running),
        challenge.head_to_head(t, table, recap),
        *(news.told(t, table, game) if story else ()),
        card,
        text.small(
            t("No two people played half the rounds, so the rankings count no win")
            if recap.walkover
            else None,
            t("Places are by the totals after round {n}", n=game.rounds_complete)
            if uneven
            else None,
            t("? marks a provisional rating") if provisional else None,
            t(
                "Review and Verify open {when}",
                when=text.when(table.event.closes_on_the_wall(context.now)),
            )
            if table.event and running
            else None,
        ),
        context.small_print(table, context.title(table, t("result"))),
    )
    return Post(content, [_again(t, table, struck=recap.struck) + _afterwards(t, table)], picture)


def headline(t: Language, table: Table, game: Game) -> str:
    winners = [text.name(t, table, seat) for seat in game.winners]
    if table.mode.counts_unfinished:
        return t("You scored {total}.", total=game.cards[0].total)
    if not winners:
        return t("The game was given up.")
    total = game.cards[game.winners[0]].total
    if (day := table.day) and total > day.par:
        return t("🏆 {total} beats the perfect player's {par}!", total=total, par=day.par)
    if day:
        return t("You scored {total}, the perfect player {par}.", total=total, par=day.par)
    if len(table.seats) == 1:
        return t("Practice over. Final score: {total}.", total=total)
    return text.winners(t, winners)


def _losses(t: Language, table: Table, recap: Recap, order: list[int]) -> str | None:
    """Named only where that fits one line. A crowd's are in the order of the places."""
    crowd = len(table.seats) > news.CROWD
    lost = {seat: t.decimal(recap.losses[seat]) for seat in order if seat in recap.losses}
    named = len(table.seats) > 1 and not crowd
    parts = (
        f"{text.name(t, table, seat)} {each}" if named else each for seat, each in lost.items()
    )
    if not lost:
        return None
    if recap.gambles_known:
        return text.small(t("Lost to choices: {points}", points=text.dotted(parts)))
    return text.small(t("Lost to choices and gambles: {points}", points=text.dotted(parts)))


def _in_event(t: Language, table: Table, recap: Recap, *, running: bool) -> list[str | None]:
    place, among = recap.standing or (0, 0)
    if not among or recap.struck:
        return []
    said, again = t("Place **{place}** of {n}", place=place, n=among), None
    if running:
        said = t("Place **{place}** of {n} so far", place=place, n=among)
    if running and table.day:
        when = text.when(round(table.day.closes_at))
        again = t("There is one game a day. The next opens {when}.", when=when)
    return [said, daily.streak_line(t, recap.streak), again]


def _line(t: Language, table: Table, game: Game, seat: int, award: Award | None) -> str:
    place, out = game.places[seat], seat in game.out
    rank = "🏳️" if out else "🎲" if len(table.seats) == 1 else text.rank(place)
    total, deciding, rating = game.cards[seat].total, game.deciding_totals[seat], None
    if award and award.rating is not None:
        shown, change = text.rating(award.rating, award.provisional), f"{award.rating_moved:+}"
        rating = t("rating {rating} ({change})", rating=shown, change=change)
    return text.dotted(
        [
            f"{rank} {text.name(t, table, seat)} **{total if out else deciding}**",
            t("{n} with the extra turn", n=total) if total != deciding and not out else None,
            t("forfeited") if out else None,
            rating,
            _honour(t, table, award.honour) if award and award.honour else None,
        ]
    )


def _honour(t: Language, table: Table, honour: Honour) -> str:
    own_rankings = table.chat not in (None, str(table.scope_id))
    return t("👑 chat record") if own_rankings and honour is Honour.RECORD else t(_HONOURS[honour])


def _again(t: Language, table: Table, *, struck: bool = False) -> list[Component]:
    if table.party:
        return [button(t("Standings"), controls.PartyPlace(table.party.id), BLUE)]
    if table.phase is Phase.FINISHED and len(table.people) > 1:
        first = [
            button(t("Rematch"), controls.Rematch(table.id), BLUE),
            button(t("New table"), controls.Again(table.id)),
        ]
    elif not table.event:
        label = t("Play again") if table.game else t("New table")
        first = [button(label, controls.Again(table.id), BLUE)]
    elif table.game and table.game.card.full and not table.shared and not struck:
        first = [button(t("Share"), controls.Share(table.id), BLUE)]
    else:
        first = [daily.play_button(t)] if table.phase is Phase.EXPIRED else []
    if table.scope_id is None:
        return first
    measure = Measure.DAILY if Counts.DAILY_RANKING in table.mode.counts else Measure.BEST
    return [*first, button(t("Leaderboard"), controls.ShowRanking(table.variant, measure))]


def _afterwards(t: Language, table: Table) -> list[Component]:
    return [
        button(t("Review"), controls.OpenReview(table.id)),
        button(t("Verify"), controls.Verify(table.id)),
    ]


def past_game(context: RenderContext, table: Table, game: Game, recap: Recap) -> Post:
    """The result as it is looked up later, without the buttons that were for its players."""
    post = result(context, table, game, recap)
    return Post(post.content, [_afterwards(context.t, table)], post.upload)
