"""Models, figures, explorers and checks for the course "Decisions from noisy evidence".

The public names are listed in __init__.pyi, which editors and type checkers read too. Each loads
on first use, so importing the package is instant and changes nothing.
"""

from . import lazy

__getattr__, __dir__, __all__ = lazy.attach(__name__)
