"""Names for the kinds of numpy array."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Places = NDArray[np.intp]
Columns = dict[str, NDArray[Any]]  # of one length, by name
