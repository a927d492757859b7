"""LiteX looks here for a class that has the folder's name."""

from .core import Picmode

__all__ = ["Picmode"]
