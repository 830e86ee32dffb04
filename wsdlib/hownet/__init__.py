"""HowNet 2000, and Liu and Li's (2002) similarity of its concepts and words. See docs/hownet.md."""

from .concepts import Concept
from .lexicon import HowNet, compare_with_published, load_hownet

__all__ = ["Concept", "HowNet", "compare_with_published", "load_hownet"]
