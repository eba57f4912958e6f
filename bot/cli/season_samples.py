"""A sample of each message of a cup and of a league, at its largest."""

from dataclasses import replace

from bot.chat.views import cup
from bot.chat.views.context import RenderContext
from bot.chat.views.post import Post
from bot.tables.cups import MOST_ENTRIES, Cup, Entry
from bot.tables.parties import Format, Member, PartyGame


def of_a_cup(context: RenderContext, game: PartyGame, name: str) -> dict[str, Post]:
    first = game.party.id
    game = replace(game, party=replace(game.party, format=Format.CUP))

    def played(entries: int, number: int, *, over: bool = False) -> Cup:
        """The better seed has won every match before this round."""
        rounds, settled = (entries - 1).bit_length(), number + over
        seats, cards = [], []
        for seed in range(1, entries + 1):
            out_in, who = (
                rounds + 1 - (seed - 1).bit_length(),
                (first + seed, f"{seed} {name}"[:32]),
            )
            lost = out_in if out_in < settled else None
            seats.append(Entry(*who, "sample", seed if number else None, lost))
            cards += [
                Member(first, at, *who, "sample", 290 - seed - at, 13, False, 0, False)
                for at in range(1, min(out_in, number) + 1)
                if at < settled or seed % 3
            ]
        return Cup(replace(game, number=number, over=over), seats, cards)

    return {
        "cup's entries": cup.message(context, played(MOST_ENTRIES, 0)),
        "cup of 64": cup.message(context, played(MOST_ENTRIES, 1)),
        "cup's second round": cup.message(context, played(MOST_ENTRIES, 2)),
        "cup of 16": cup.message(context, played(16, 1)),
        "cup of six": cup.message(context, played(6, 2)),
        "cup won": cup.message(context, played(MOST_ENTRIES, 6, over=True)),
        "cup's own matches": cup.own_matches(context.t, played(MOST_ENTRIES, 5), first + 3),
    }
