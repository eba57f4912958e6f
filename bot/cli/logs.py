"""The log, which never shows the token."""

import logging

import aiohttp


class _Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def _without_network_tracebacks(record: logging.LogRecord) -> bool:
    """discord.py prints one for each try to reconnect, which looks like a bug."""
    error = record.exc_info and record.exc_info[1]
    if isinstance(error, OSError | aiohttp.ClientError):
        record.msg, record.args = (
            f"{record.getMessage()} ({str(error) or type(error).__name__})",
            None,
        )
        record.exc_info = None
    return True


def start(token: str, level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=level, handlers=[handler])
    logging.getLogger("discord").setLevel(max(logging.WARNING, logging.root.level))
    logging.getLogger("discord.shard").addFilter(_without_network_tracebacks)
    logging.getLogger("aiosqlite").setLevel(logging.WARNING)  # its debug lines show every query
