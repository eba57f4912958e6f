"""The stand-in's rate limits. Discord documents the headers, but not the numbers."""

import time
import zlib
from collections import deque
from math import ceil
from typing import NamedTuple

GLOBAL_LIMIT = 50


class Quota(NamedTuple):
    calls: int
    seconds: float


_SHORT = Quota(5, 1)
_LONG = {
    "GET /applications/{app}/commands": Quota(50, 60),
    "PUT /applications/{app}/commands": Quota(2, 60),
    "GET /applications/{app}/emojis": Quota(50, 60),
    "POST /applications/{app}/emojis": Quota(50, 60),
    "POST /channels/{channel}/threads": Quota(50, 300),
}


class Limited(Exception):
    """Its arguments are the seconds to wait, and the scope: user, shared or global."""


class Quotas:
    def __init__(self):
        self.by_route = dict(_LONG)
        self._windows, self._recent = {}, deque(maxlen=GLOBAL_LIMIT)

    def admit(self, route, call, headers):
        """Count a call, and put what is left of its bucket into the reply's headers."""
        now = time.monotonic()
        if "token" not in call:  # interactions are outside the global limit
            if len(self._recent) == GLOBAL_LIMIT and now - self._recent[0] < 1:
                raise Limited(self._recent[0] + 1 - now, "global")
            self._recent.append(now)
        quota = self.by_route.get(route, _SHORT)
        key = route, call.get("channel") or call.get("token") or call.get("guild")
        ends_at, used = self._windows.get(key, (0, 0))
        if ends_at <= now:
            ends_at, used = now + quota.seconds, 0
        self._windows[key] = ends_at, used + 1
        left = ceil((ends_at - now) * 1000) / 1000
        headers |= {
            "X-RateLimit-Limit": str(quota.calls),
            "X-RateLimit-Remaining": str(max(quota.calls - used - 1, 0)),
            "X-RateLimit-Reset": f"{time.time() + left:.3f}",
            "X-RateLimit-Reset-After": str(left),
            "X-RateLimit-Bucket": f"{zlib.crc32(route.encode()):x}",
        }
        if used >= quota.calls:
            raise Limited(left, "user")


def too_many(seconds, scope, headers):
    """The body of a 429. Its headers go into `headers`."""
    headers |= {"Retry-After": str(ceil(seconds)), "X-RateLimit-Scope": scope}
    if scope == "global":
        headers["X-RateLimit-Global"] = "true"
    body = {"message": "You are being rate limited.", "retry_after": seconds}
    return body | {"global": scope == "global"}
