"""Figures, pyvis graphs and widgets. Only the course and the command line import this package."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
