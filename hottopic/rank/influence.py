"""How much attention a post drew, by equation 9 of the DASFA-FCM paper."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


def measure_influence(
    posts: pa.Table, *, reposts: float = 0.3, replies: float = 0.2, likes: float = 0.5
) -> NDArray[np.float64]:
    """Return log2(2 + the weighted counts) for each post: 1 where there are none, or none is known."""
    weighted = np.zeros(len(posts))
    for name, weight in (("reposts", reposts), ("replies", replies), ("likes", likes)):
        weighted += weight * posts[name].fill_null(0).to_numpy().clip(min=0)
    return np.log2(2 + weighted)
