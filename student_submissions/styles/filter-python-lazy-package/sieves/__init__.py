from .hint import Hint, tokens
from .rules import can_match

__all__ = ["Hint", "can_match", "tokens"]
