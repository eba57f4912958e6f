"""Which calls follow each other when Discord fails them."""

from itertools import product

import pytest

from bot.chat.outgoing.calls import Failure
from bot.chat.outgoing.routes import Known, choose, learn

CLICK = Known(7, interaction=True, channel=True)
COMMAND = Known(None, interaction=True, channel=True)
TIMER = Known(7, channel=True)


def routes(known, failures):
    tried = [choose(known)]
    for name in failures.split():
        known = learn(known, Failure[name])
        tried.append(known and choose(known))
    return " ".join(each.name if each else "stop" for each in tried)


@pytest.mark.parametrize(
    ("known", "failures", "tried"),
    [
        (CLICK, "PASSING PASSING", "ANSWER EDIT stop"),
        (CLICK, "TOKEN_LOST MESSAGE_LOST", "ANSWER EDIT SEND"),
        (CLICK, "MESSAGE_LOST MESSAGE_LOST", "ANSWER ANSWER SEND"),
        (CLICK, "BAD_PAYLOAD", "ANSWER ANSWER"),
        (Known(7, interaction=True), "PASSING TOKEN_LOST", "ANSWER EDIT_ANSWER stop"),
        (COMMAND, "PASSING TOKEN_LOST", "ANSWER EDIT_ANSWER SEND"),
        (COMMAND, "PASSING PASSING", "ANSWER EDIT_ANSWER EDIT_ANSWER"),
        (COMMAND, "ANSWERED", "ANSWER stop"),
        (TIMER, "NOT_OURS MESSAGE_LOST", "EDIT SEND stop"),
        (Known(7, channel=True, token=True), "NOT_OURS TOKEN_LOST", "EDIT EDIT_BY_TOKEN SEND"),
        (Known(7, channel=True, token=True), "NO_ACCESS TOKEN_LOST", "EDIT EDIT_BY_TOKEN stop"),
        (TIMER, "NO_ACCESS", "EDIT stop"),
        (Known(7, token=True), "MESSAGE_LOST", "EDIT_BY_TOKEN stop"),
        (Known(None, token=True), "PASSING", "FOLLOW_UP stop"),
        (Known(None, channel=True, token=True), "NO_ACCESS NO_ACCESS", "SEND FOLLOW_UP stop"),
        (Known(7), "", "stop"),
        (Known(None), "", "stop"),
    ],
)
def test_the_next_route_follows_from_the_failure(known, failures, tried):
    assert routes(known, failures) == tried


@pytest.mark.parametrize("failure", ["REFUSED", "THROTTLED", "CHANNEL_LOST"])
def test_no_call_follows_a_refusal(failure):
    for message_id, *flags in product((None, 7), *[(False, True)] * 4):
        assert learn(Known(message_id, *flags), Failure[failure]) is None
