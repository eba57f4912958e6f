"""The settings: from the environment, else from `.env` in the current folder."""

import codecs
import io
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream

from bot.errors import Exit, Fatal

ENV_FILE = Path(".env")
_NAMES = ("DISCORD_TOKEN", "DATABASE_PATH", "DOUBLE_CLICK_MS")
_QUOTES = "\"'“”„‘’«»"
_LONGEST_DOUBLE_CLICK = 10_000


@dataclass(frozen=True)
class Settings:
    database_path: Path
    token: str = field(default="", repr=False)
    double_click_ms: int = 700

    def required_token(self) -> str:
        if not self.token:
            raise _wrong("DISCORD_TOKEN is not set: run `yahtzee-bot setup`.")
        return self.token


def load(environment: Mapping[str, str] = os.environ, file: Path = ENV_FILE) -> Settings:
    values = raw_values(environment, file)
    return Settings(
        database_path=database_path(values.get("DATABASE_PATH", "")),
        token=clean_token(values.get("DISCORD_TOKEN", "")),
        double_click_ms=_milliseconds(values.get("DOUBLE_CLICK_MS", str(Settings.double_click_ms))),
    )


def raw_values(environment: Mapping[str, str], file: Path) -> dict[str, str]:
    """The settings that are given and not blank, as text."""
    given = [*_parse(read_text(file)), *((name, environment.get(name, "")) for name in _NAMES)]
    return {name: text for name, value in given if (text := _unquoted(value))}


def read_text(file: Path) -> str:
    """The file as Notepad, PowerShell or any other editor saved it; empty if there is none."""
    try:
        data = file.read_bytes()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise _wrong(f"Cannot read {file.absolute()}: {error.strerror}.") from None
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise _wrong(f"{file.absolute()} is not plain text: save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", text)


def setting_in(line: str) -> str | None:
    """Which of our settings a line of `.env` gives, if any."""
    name = re.match(r"\W*?(?:export\s+)?(\w+)", line) if not line.lstrip().startswith("#") else None
    return name[1].upper() if name and name[1].upper() in _NAMES else None


def clean_token(typed: str) -> str:
    token = _unquoted(re.sub(r"(?i)^bot\s+", "", _unquoted(typed)))
    if not re.fullmatch(r"[A-Za-z0-9_.-]*", token):
        raise _wrong("DISCORD_TOKEN has characters that no token has: copy it again.")
    return token


def database_path(typed: str) -> Path:
    try:
        return Path(typed or "yahtzee.db").expanduser().resolve()
    except (OSError, RuntimeError, ValueError):
        raise _wrong(
            f"DATABASE_PATH {typed!r} has characters that this system cannot use."
        ) from None


def _parse(text: str) -> Iterator[tuple[str, str]]:
    """Line by line, so that another program's broken line cannot swallow one of ours."""
    for number, line in enumerate(text.split("\n"), start=1):
        if name := setting_in(line):
            # No setting needs escapes, and dotenv would turn "C:\new" into a line break.
            literal = line.strip().replace("\\", "\0")
            binding = next(parse_stream(io.StringIO(literal)))
            if binding.value is None or (binding.key or "").upper() != name:
                raise _wrong(f"Line {number} of .env must have the form {name}=value.")
            yield name, binding.value.replace("\0", "\\")


def _unquoted(value: str) -> str:
    text = value.strip()
    return text[1:-1].strip() if text[1:] and text[0] in _QUOTES and text[-1] in _QUOTES else text


def _milliseconds(typed: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", typed) or int(typed) > _LONGEST_DOUBLE_CLICK:
        raise _wrong(f"DOUBLE_CLICK_MS must be a whole number from 0 to {_LONGEST_DOUBLE_CLICK}.")
    return int(typed)


def _wrong(sentence: str) -> Fatal:
    return Fatal(sentence, Exit.SETTINGS)
