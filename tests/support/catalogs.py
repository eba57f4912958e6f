"""The texts in the source. Run as a module, it brings every `.po` file up to date with them."""

from pathlib import Path

import polib
from babel.messages.extract import extract_from_file

ROOT = Path(__file__).parents[2]
CATALOGS = sorted((ROOT / "bot" / "locales").glob("*.po"))
KEYWORDS = {"t": None, "translatable": None, "plural": (1, 2)}


def source_texts():
    """Each text with its plural, or with "" if it has none."""
    found = {}
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]):
        for _, message, *_ in extract_from_file("python", path, KEYWORDS):
            one, many = (message, "") if isinstance(message, str) else message
            found[one] = many
    return found


def update(path):
    """Keep the translations that still apply, drop the others, and add empty ones."""
    catalog = polib.pofile(str(path), wrapwidth=100)
    known = {(entry.msgid, entry.msgid_plural): entry for entry in catalog}
    catalog[:] = [
        known.get((one, many))
        or polib.POEntry(msgid=one, msgid_plural=many, msgstr_plural={0: "", 1: ""} if many else {})
        for one, many in source_texts().items()
    ]
    catalog.save()
    print(f"{path.name}: {len(catalog.untranslated_entries())} text(s) to translate")


if __name__ == "__main__":
    for catalog_path in CATALOGS:
        update(catalog_path)
