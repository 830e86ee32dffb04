"""Text in a language: its tokens, and what the method needs to know about them."""

from .base import Language, language_of
from .text import Text, tokenize
from .tokens import Sentence, Token, normalise

__all__ = ["Language", "Sentence", "Text", "Token", "language_of", "normalise", "tokenize"]
