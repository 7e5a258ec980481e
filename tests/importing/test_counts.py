import pyarrow as pa

from hottopic.importing.fields.counts import read_counts


def test_counts_as_sites_show_them():
    expected = {
        **dict.fromkeys(
            ["1204", "1,204", "1.204", "1 204", "1204.0", "１２０４", "1.204e3", "赞[1204]", "转发 1204"],
            1204,
        ),
        **dict.fromkeys(["1.2万", "1.2w", "12K", "12,0k", "1.2万+", "12k likes"], 12_000),
        **dict.fromkeys(["赞", "转发", "评论", "0"], 0),
        **dict.fromkeys(["", "-1", "n/a", "inf", "#REF!", "9" * 30, None], None),
    }
    assert dict(zip(expected, read_counts(pa.array(list(expected))).to_pylist(), strict=True)) == expected


def test_plain_digits():
    assert read_counts(pa.array(["7", None, "9" * 30])).to_pylist() == [7, None, None]
