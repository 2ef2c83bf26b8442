"""Pictures with sliders, and the dots task. Call one in a cell: `ddm.explore.threshold_paths()`."""

from .. import lazy

__getattr__, __dir__, __all__ = lazy.attach(__name__)
