from hottopic.cli.terminal import format_cell


def test_a_json_value_is_shown_as_json_without_control_characters():
    assert format_cell({"città": "a\x9bb", "seen": None}) == '{"città": "a b", "seen": null}'
