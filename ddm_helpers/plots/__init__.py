"""Data in, Axes out. No function here simulates or shows; `ddm.show` does the showing."""

from .. import lazy

__getattr__, __dir__, __all__ = lazy.attach(__name__)
