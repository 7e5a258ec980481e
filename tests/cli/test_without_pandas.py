import json
import os

import pandas as pd

from hottopic import detect
from tests.made_up import write_days


def test_detect_loads_neither_pandas_nor_scikit_learn_and_finds_what_the_api_does(hottopic):
    # Arrow needs pandas to turn nanoseconds into a Python time, so this input would show a dependence.
    posts = pd.read_csv(write_days("posts.csv", 6))
    posts["created_at"] = pd.to_datetime(posts["created_at"]).dt.as_unit("ns") + pd.Timedelta(1, "ns")
    posts.to_parquet("posts.parquet")

    done = hottopic("detect", "posts.parquet", "--json", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "pyarrow.lib" in imported
    # The refused import of "pandas" itself is listed too, so a part of it is looked for.
    assert not {"pandas.core", "sklearn"} & imported
    found = [[topic["name"], topic["posts"]] for topic in json.loads(done.stdout)]
    assert found == detect("posts.parquet").topics[["name", "posts"]].head(10).to_numpy().tolist() != []
