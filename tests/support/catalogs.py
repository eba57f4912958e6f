"""The texts in the source. `make words` runs this to bring every `.po` file up to date."""

import ast
import sys
from functools import cache
from pathlib import Path

import polib
from discord import Locale, app_commands

import bot.client  # noqa: F401 (it imports every cog)
from bot.chat.answers.cog import Cog

ROOT = Path(__file__).parents[2]
CATALOGS = sorted((ROOT / "bot" / "locales").glob("*.po"))
_NAME = "Lower case, with no spaces."


def discord_locale(t):
    """One of Discord's locales whose people get this language, such as `sv-SE` for `sv`."""
    return next(each.value for each in Locale if each.value.startswith(t.code))


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


@cache
def source_texts():
    """Each text's note for translators, by its context, its singular and its plural."""
    found = {}
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]):
        source = path.read_text(encoding="utf-8")
        lines, nodes = source.splitlines(), ast.walk(ast.parse(source))
        calls = (node for node in nodes if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
            if text := _marked(call):
                note = lines[call.lineno - 2].partition("# Translators: ")[2]
                found[text] = found.get(text) or note
    return found | dict(sorted(_names()))


def _marked(call):
    """Babel's extractor is not used, since it loses a plural whose values hold another call."""
    name = ast.unparse(call.func).rpartition(".")[2]
    match name, [getattr(each, "value", None) for each in call.args]:
        case "t" | "translatable", [str(text)]:
            return None, text, ""
        case "in_context", [str(context), str(text)]:
            return context, text, ""
        case "plural" | "counted", [str(one), str(many), *_]:
            return None, one, many
    return None


def _names():
    for cog in Cog.__subclasses__():
        for member in vars(cog).values():
            if isinstance(member, app_commands.Command):
                yield ("command", member.name, ""), _NAME
                yield from ((("option", each.name, ""), _NAME) for each in member.parameters)
            elif hasattr(member, "in_persons_menu"):
                yield ("command", member.in_persons_menu, ""), "In the menu that opens on a person."


def update(path):
    """Keep the translations that still apply, drop the others, and add empty ones."""
    catalog = polib.pofile(str(path), wrapwidth=100)
    forms = int(catalog.metadata["Plural-Forms"].partition("nplurals=")[2].partition(";")[0])
    known = {key(entry): entry for entry in catalog}
    catalog.clear()
    for (context, one, many), note in source_texts().items():
        empty = dict.fromkeys(range(forms), "") if many else {}
        entry = known.get((context, one, many)) or polib.POEntry(
            msgctxt=context, msgid=one, msgid_plural=many, msgstr_plural=empty
        )
        entry.comment = note
        catalog.append(entry)
    catalog.save(newline="\n")
    return [entry.msgid for entry in catalog if not entry.translated()]


def main(codes):
    for path in CATALOGS:
        if not codes or path.stem in codes:
            missing = update(path)
            print(f"{path.name}: {len(missing) or 'nothing'} missing")
            print(*(f"  {text!r}\n" for text in missing), sep="", end="")


if __name__ == "__main__":
    main(sys.argv[1:])
