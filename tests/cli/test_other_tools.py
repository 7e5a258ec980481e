import pyarrow as pa

from hottopic.cli.other_tools import read_other_topics


def test_a_separator_at_the_end_of_each_row_shifts_no_column(tmp_path):
    path = tmp_path / "theirs.csv"
    path.write_text("id,topic\n1,2,\n2,1,\n3,-1,\n")
    assert read_other_topics(path, pa.chunked_array([["1", "2", "3"]])).to_pylist() == ["2", "1", None]
