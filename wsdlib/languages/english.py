"""English, with one's own senses and counts."""

from .base import Language


class English(Language):
    name = "English"


LANGUAGE = English()
