"""Names for the kinds of NumPy arrays that several stages use."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]
Places = NDArray[np.intp]  # indices into another array
