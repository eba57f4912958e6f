"""The files of the cache: a checksum, then a table.

The solver works straight in a file, and the bot maps it. So the system can take a table's memory
back when it needs the room.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import prod
from pathlib import Path
from typing import BinaryIO

import numpy as np

from bot.rules import Variant
from bot.strategy.contest import Contest
from bot.strategy.curve_solver import solve_curves
from bot.strategy.curves import lay_out
from bot.strategy.endings import Endings
from bot.strategy.lattice import Values
from bot.strategy.solver import Bytes, Strategy, solve, solve_with_bonus
from bot.strategy.states import shape_of

# Part of each checksum. Raise one when a change to the solver makes stored tables wrong.
_STRATEGY_LAYOUT = "3"
_CONTEST_LAYOUT = "1.2"
_CHECKSUM_SIZE = hashlib.sha256().digest_size
_CHUNK = 1 << 18


def table_size(variant: Variant) -> int:
    """Four bytes a state for the points to come, and then one for the chance of the bonus."""
    return _CHECKSUM_SIZE + 5 * prod(shape_of(variant))


def contest_size(strategy: Strategy) -> int:
    """The array that this measures is never written, so it takes no memory."""
    return _CHECKSUM_SIZE + lay_out(Endings(strategy)).samples.nbytes


def blank(file: BinaryIO, size: int) -> None:
    """Write the zeros that a solver overwrites.

    A full disk is an error here, but would be a crash in the solver's map.
    """
    file.writelines(bytes(min(_CHUNK, size - start)) for start in range(0, size, _CHUNK))
    file.flush()


def solve_table_into(file: BinaryIO, variant: Variant) -> None:
    with _filling(file, _STRATEGY_LAYOUT, variant) as body:
        solve_with_bonus(variant, *_tables(variant, body))


def solve_contest_into(file: BinaryIO, variant: Variant, table: Path) -> None:
    """`table` is the variant's file. If it is missing, the variant is solved again."""
    strategy = map_table(table, variant) or solve(variant)
    with _filling(file, _CONTEST_LAYOUT, variant) as body:
        solve_curves(Endings(strategy), body.view("<u2"))


def map_table(file: Path | BinaryIO, variant: Variant) -> Strategy | None:
    body = _map(file, _STRATEGY_LAYOUT, variant)
    return None if body is None else Strategy(variant, *_tables(variant, body))


def map_contest(path: Path, strategy: Strategy) -> Contest | None:
    if (body := _map(path, _CONTEST_LAYOUT, strategy.variant)) is None:
        return None
    endings = Endings(strategy)
    return Contest(endings, lay_out(endings, body.view("<u2")))


def _tables(variant: Variant, body: Bytes) -> tuple[Values, Bytes]:
    points, bonus = np.split(body, [len(body) // 5 * 4])
    return points.view("<f4").reshape(shape_of(variant)), bonus.reshape(shape_of(variant))


def _map(source: Path | BinaryIO, layout: str, variant: Variant) -> Bytes | None:
    """The table in a file, or None if that is missing, damaged or for other rules.

    The check reads the file and not the map, so only the pages that games ask for take up memory.
    """
    with suppress(OSError), source.open("rb") if isinstance(source, Path) else source as file:
        file.seek(0)
        stored, checksum = file.read(_CHECKSUM_SIZE), _checksum(layout, variant)
        while chunk := file.read(_CHUNK):
            checksum.update(chunk)
        if stored == checksum.digest():
            return np.asarray(np.memmap(file, np.uint8, "r", _CHECKSUM_SIZE))
    return None


@contextmanager
def _filling(file: BinaryIO, layout: str, variant: Variant) -> Iterator[Bytes]:
    """Gives a blank file's table to overwrite, and puts the checksum in front afterwards."""
    mapped = np.memmap(file, np.uint8, "r+")
    body, checksum = np.asarray(mapped[_CHECKSUM_SIZE:]), _checksum(layout, variant)
    yield body
    checksum.update(body.data)
    mapped[:_CHECKSUM_SIZE] = list(checksum.digest())
    mapped.flush()


def _checksum(layout: str, variant: Variant) -> "hashlib._Hash":
    """It covers the rules too, so that an outdated table fails like a damaged one."""
    return hashlib.sha256(f"{layout} {variant!r}".encode())
