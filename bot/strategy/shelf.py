"""Where the solver's files lie. Those of house rules have a budget, and the least used go first."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from bot.rules import Variant
from bot.rules.house import is_house

TABLE, CONTEST = ".table", ".contest"
DISK_BUDGETS = {TABLE: 200_000_000, CONTEST: 400_000_000}
"""Bytes. They are apart, so that one large contest does not push out twenty tables."""


@dataclass(frozen=True)
class Shelf:
    folder: Path

    def path(self, variant: Variant, kind: str) -> Path:
        if not is_house(variant):
            return self.folder / f"{variant.id}{kind}"
        # Keys differ by case, which the names of files may not.
        return self.folder / "house" / (hashlib.sha256(variant.id.encode()).hexdigest()[:20] + kind)

    def mark_used(self, variants: Iterable[Variant]) -> None:
        """A file's time is when it was last used, so the order outlasts a restart."""
        for variant in variants:
            for kind in DISK_BUDGETS:
                with suppress(OSError):
                    os.utime(self.path(variant, kind))

    def make_room(self, variant: Variant, kind: str, size: int) -> list[Path]:
        """For a new file, in place of one that is damaged or outdated. Returns those that went."""
        path = self.path(variant, kind)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        if not is_house(variant):
            return []
        for leftover in path.parent.glob(f"*{kind}.partial"):  # of a kill
            leftover.unlink()
        found = {each: each.stat() for each in path.parent.glob(f"*{kind}")}
        used, gone = size + sum(each.st_size for each in found.values()), []
        for each in sorted(found, key=lambda each: found[each].st_mtime_ns):
            if used > DISK_BUDGETS[kind]:
                with suppress(PermissionError):  # Windows keeps a file that is mapped
                    each.unlink()
                    used -= found[each].st_size
                gone.append(each)
        return gone
