"""The rules engine: immutable values that know nothing of Discord or storage."""

from bot.errors import Invalid, Refused
from bot.rules.house import house_rules
from bot.rules.refusals import Illegal
from bot.rules.scorecard import Scorecard
from bot.rules.variants import VARIANTS, Variant

__all__ = ["VARIANTS", "Illegal", "Invalid", "Refused", "Scorecard", "Variant", "house_rules"]
