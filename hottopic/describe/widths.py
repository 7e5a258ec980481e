"""How much room a text takes, in Latin letters. A Chinese, Japanese or Korean character is as wide as two."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray


def measure_widths(texts: pa.Array) -> NDArray[np.int32]:
    wide = pc.count_substring_regex(texts, "[\u2e80-\ud7af\uff00-\uff60]")
    widths: NDArray[np.int32] = pc.add(pc.utf8_length(texts), wide).to_numpy()
    return widths
