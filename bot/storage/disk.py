"""What can be told about a database from its folder, before SQLite opens and so changes it."""

import os
import shlex
import sys
from pathlib import Path

from bot.errors import Exit, Fatal

SUFFIXES = ("", "-wal", "-shm")
"""Of the files that make up one database."""
_MODE_IN_HEADER, _WRITE_AHEAD = slice(18, 20), b"\2\2"


def log_of(path: Path) -> Path:
    """The write-ahead log. It is there while a bot runs, and after an unclean stop."""
    return Path(f"{path}-wal")


def size_of(path: Path) -> int:
    return sum(each.stat().st_size for each in (path, log_of(path)) if each.exists())


def require_usable(path: Path) -> None:
    """Refuse a place where the database could not be written, or would not be the host's.

    Never call this in a process that has the database open. It opens the file, and closing that
    drops all of SQLite's locks, so that the next outside reader would remove the live log.
    """
    files = [Path(f"{path}{suffix}") for suffix in (*SUFFIXES, ".lock")]
    folder = next((each for each in path.parents if os.access(each, os.F_OK)), path.parent)
    if os.access(folder, os.X_OK) and not path.parent.is_dir():
        sentence = (
            f"There is no folder {path.parent}: point DATABASE_PATH at where the games are now, "
            "or create the folder to start with none."
        )
    elif barred := [each for each in (folder, *files) if _is_barred(each)]:
        sentence = _how_to_get_access(barred)
    elif path.is_dir():
        sentence = (
            f"{path} is a folder: set DATABASE_PATH to a file, such as {path / 'yahtzee.db'}."
        )
    elif _has_stray_log(path):
        sentence = (
            f"{log_of(path)} is left from a database that was moved or replaced: put that one "
            f"back, or move this file and {path.name}-shm away."
        )
    else:
        return
    raise Fatal(sentence, Exit.DATABASE)


def _is_barred(path: Path) -> bool:
    """SQLite would open a file that it cannot write, and fail only at the first move."""
    if not os.access(path, os.F_OK):
        return False
    return not os.access(path, os.W_OK | (os.X_OK if path.is_dir() else os.R_OK))


def _how_to_get_access(barred: list[Path]) -> str:
    first = barred[0]
    if sys.platform == "win32" or os.statvfs(first).f_flag & os.ST_RDONLY:
        return f"{first} is read-only: make it writable, or change DATABASE_PATH."
    user, names = os.getuid(), shlex.join(map(str, barred))
    if first.stat().st_uid == user:
        return f"{first} is write-protected: run `chmod u+rwX {names}`."
    try:
        owner = first.owner()
    except KeyError:  # in a container, the users outside it have no names
        owner = f"user {first.stat().st_uid}"
    return (
        f"{first} belongs to {owner}, and the bot runs as user {user}: run `chown {user} {names}` "
        "as root, or change DATABASE_PATH."
    )


def _has_stray_log(path: Path) -> bool:
    """SQLite applies any log that it finds, and the mix may pass for a sound database.

    A file that has had a log says so in its header. Our backups do not.
    """
    try:
        if not log_of(path).stat().st_size:
            return False
    except FileNotFoundError:
        return False
    if not path.exists():
        return True
    with path.open("rb") as file:
        return file.read(_MODE_IN_HEADER.stop)[_MODE_IN_HEADER] != _WRITE_AHEAD
