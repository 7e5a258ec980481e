"""Naming, finding and running a model."""

import json
import os
import re
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import numpy as np
import pyarrow as pa
import pytest
from scipy.special import erf, softmax

from hottopic.cli.flag_values import parse_choices
from hottopic.errors import HottopicError
from hottopic.meaning.model.files import find_model
from hottopic.meaning.texts import prepare_texts
from tests.made_up import post, write_days
from tests.meaning.made_up_meanings import MEANINGS, find_groups, make_model, make_weights, two_languages
from tests.talk import COMET, FERRY


def encode(model, texts):
    from hottopic.meaning.model.encoder import Encoder

    return Encoder(find_model(model)).encode(texts)


def run_bert(weights, ids, first_position, bias=0):
    """Two layers of Devlin et al. 2019, in plain arithmetic."""

    def linear(name, given):
        return given @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def normalize(name, given):
        standard = (given - given.mean(-1, keepdims=True)) / given.std(-1, keepdims=True)
        return standard * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    words, places, kinds = (
        weights[f"embeddings.{n}_embeddings.weight"] for n in ("word", "position", "token_type")
    )
    hidden = normalize("embeddings", words[ids] + places[first_position:][: len(ids)] + kinds[0])
    for layer in ("encoder.layer.0", "encoder.layer.1"):
        query, key, value = (
            linear(f"{layer}.attention.self.{part}", hidden).reshape(len(ids), 4, 16).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attended = (softmax(query @ key.mT / 4 + bias, axis=-1) @ value).swapaxes(0, 1).reshape(len(ids), -1)
        block = f"{layer}.attention.output"
        hidden = normalize(block, hidden + linear(f"{block}.dense", attended))
        wide = linear(f"{layer}.intermediate.dense", hidden)
        narrow = linear(f"{layer}.output.dense", wide * (1 + erf(wide / 2**0.5)) / 2)
        hidden = normalize(f"{layer}.output", hidden + narrow)
    return hidden


@pytest.mark.parametrize(
    ("model_type", "pooling"),
    [("bert", {}), ("xlm-roberta", {"pooling_mode_cls_token": True}), ("bert", {"pooling_mode": "cls"})],
)
def test_the_graph_computes_what_bert_does(tmp_path, model_type, pooling):
    model = make_model(tmp_path, layers=2, scale=0.15, model_type=model_type)
    (tmp_path / "1_Pooling").mkdir()
    (tmp_path / "1_Pooling/config.json").write_text(json.dumps(pooling))
    ids = [1 + list(MEANINGS).index(word) for word in FERRY.split()]
    tokens = run_bert(make_weights(2, 0.15), ids, 0 if model_type == "bert" else 2)
    expected = tokens[0] if pooling else tokens.mean(axis=0)
    [alone], [_, in_company] = encode(model, [FERRY]), encode(model, [f"{COMET} " * 500, FERRY])
    assert alone @ expected / np.linalg.norm(expected) > 0.998
    assert alone.tolist() == in_company.tolist()


def test_mpnet_biases_attention_by_distance_and_direction(tmp_path, monkeypatch):
    from safetensors.numpy import save_file

    monkeypatch.setattr("hottopic.meaning.model.bert.MAX_FULLY_ROUNDED_WIDTH", 0)  # as for the real one
    model, weights = make_model(tmp_path, layers=2, model_type="mpnet"), make_weights(2, 0.15)
    weights["embeddings.token_type_embeddings.weight"] *= 0
    table = np.random.default_rng(0).normal(0, 3, (32, 4)).astype(np.float32)
    saved = {"encoder.relative_attention_bias.weight": table}
    for name, tensor in weights.items():
        name = re.sub(
            r"self\.(.)\w+|attention\.output\.dense",
            lambda part: f"attn.{part[1]}" if part[1] else "attention.attn.o",
            name,
        )
        saved[name.replace("attention.output.LayerNorm", "attention.LayerNorm")] = tensor
    save_file(saved, tmp_path / "model.safetensors")

    words = f"{FERRY} {COMET}".split()[:14]
    by_distance = [*range(8), 8, 8, 8, 8, 9, 9]
    buckets = [[by_distance[abs(to - at)] + 16 * (to > at) for to in range(14)] for at in range(14)]
    ids = [1 + list(MEANINGS).index(word) for word in words]
    expected = run_bert(weights, ids, 2, table.T[:, buckets]).mean(axis=0)
    assert encode(model, [" ".join(words)])[0] @ expected / np.linalg.norm(expected) > 0.998


def test_a_folder_is_a_model_and_each_text_is_embedded_once(model, encoded):
    monday = two_languages()
    tuesday = [
        each | {"id": f"{each['id']}b", "created_at": each["created_at"].replace(day=11)} for each in monday
    ]
    copies = [each | {"id": f"{each['id']}c", "text": f"RT @ada: {each['text']}"} for each in monday[:5]]
    groups = find_groups(monday + tuesday + copies, embeddings=Path(model))
    assert groups[1] == ["barco"] * 30 + ["ferry"] * 30
    assert sorted(encoded) == sorted(each["text"] for each in monday)


def test_muted_posts_never_reach_the_model(model, encoded):
    find_groups(two_languages(), embeddings=model, muted_words=["sourdough"])
    assert len(encoded) == 120
    assert not any("sourdough" in text for text in encoded)


def test_a_large_day_costs_one_sample_which_changes_little_as_the_day_grows(model, encoded, monkeypatch):
    monkeypatch.setattr("hottopic.meaning.constants.MAX_SAMPLE", 60)
    posts = sorted(two_languages(), key=lambda each: each["created_at"])
    find_groups(posts[:-10], embeddings=model)
    find_groups(posts, embeddings=model)
    assert len(encoded) == 120
    assert set(encoded[60:]) - set(encoded[:60]) <= {each["text"] for each in posts[-10:]}


def test_the_model_gets_no_links_or_handles():
    texts = pa.chunked_array(
        [["RT @ada: Bag &amp; coat\n#lost https://t.co/x1 @bo@example.social", "x" * 5000]]
    )
    assert prepare_texts(texts).to_pylist() == ["Bag & coat lost", "x" * 1000]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("tokenizer.json", None, "it has no tokenizer.json"),
        ("config.json", None, "it has no config.json"),
        ("model.safetensors", None, "it has no model.safetensors or onnx/model.onnx"),
        ("model.safetensors", "cut short", "header"),
        ("config.json", "{", "its config.json is damaged"),
        (
            "config.json",
            '{"model_type": "own", "auto_map": {"AutoModel": "own.Model"}}',
            "no onnx/model.onnx",
        ),
        ("modules.json", '[{"type": "own.Module"}]', "its Module module is not supported"),
    ],
)
def test_an_unusable_model_is_one_line_and_none_of_its_code_runs(tmp_path, file, content, message):
    model = make_model(tmp_path)
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (tmp_path / file).write_text(content) if content else (tmp_path / file).unlink()
    with pytest.raises(HottopicError, match=f"^The model .* cannot be used: .*{message}.*[.]$"):
        find_groups(two_languages(), embeddings=model)
    assert not (tmp_path / "ran").exists()


def test_a_missing_extra_or_folder_is_said_even_for_a_day_too_small_to_embed(model, monkeypatch):
    with pytest.raises(HottopicError, match="there is no such folder"):
        find_groups([post("1", author="ada")], embeddings="./nowhere")
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(HottopicError, match=r"needs the extra.*\[embeddings\]"):
        find_groups([post("1", author="ada")], embeddings=model)


def test_a_name_has_one_spelling_and_a_folder_is_remembered_whole(tmp_path, monkeypatch):
    def parse(written):
        return parse_choices(None, None, None, None, None, None, written).embeddings

    monkeypatch.chdir(tmp_path)
    Path("models/mine").mkdir(parents=True)
    name = "sentence-transformers/all-MiniLM-L6-v2"
    assert {*map(parse, [name, "all-MiniLM-L6-v2", f"https://huggingface.co/{name}"])} == {name}
    assert parse("models/mine") == parse("./models/mine/") == str(tmp_path.resolve() / "models/mine")
    assert parse("None") == "none"
    for bad in ("models/mine/typo", "a b", "", "(ready-made)"):
        with pytest.raises(HottopicError, match="neither a folder nor a name"):
            parse(bad)


@pytest.fixture
def empty_hub(tmp_path):
    """The variables for a hub on loopback that has no model."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

        do_HEAD = do_GET

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "HF_HOME": str(tmp_path / "hub")}
        server.shutdown()


def test_a_model_that_the_hub_lacks_is_one_line(hottopic, empty_hub):
    done = hottopic(
        "detect", write_days("day.csv", 0), "--embeddings", "no/such", expect=1, env=os.environ | empty_hub
    )
    assert done.stderr.splitlines()[-1] == (
        "Error: The model 'no/such' is no folder and cannot be downloaded: "
        "Hugging Face has no such model, or it needs a token in HF_TOKEN."
    )
    assert "Traceback" not in done.stderr


@pytest.mark.slow
def test_without_a_model_none_of_its_libraries_is_loaded():
    program = """import sys, hottopic
hottopic.detect(["ferry sinks"] * 9)
print(*{"huggingface_hub", "onnxruntime", "tokenizers", "hottopic.meaning.graph"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "\n"


@pytest.mark.slow
def test_real_weights_agree_with_the_graph_that_was_published_for_them():
    texts = ["my suitcase never came", "the airline lost my luggage", "a comet will be visible at dawn"]
    ours, theirs = (
        encode(f"{owner}/all-MiniLM-L6-v2", texts) for owner in ("sentence-transformers", "Xenova")
    )
    assert (ours * theirs).sum(axis=1).min() > 0.97
    assert ours[0] @ ours[1] > 0.3 + ours[0] @ ours[2]


@pytest.mark.slow
def test_a_real_model_finds_complaints_that_share_hardly_a_word():
    complaints = {
        "bag": """my suitcase never came. lost bag again. where is my luggage. they misplaced my baggage.
            still at the carousel with no suitcase. my bags did not arrive. the airline lost my luggage.
            suitcase went missing. landed without my bag. luggage sent to the wrong city""",
        "phone": """on hold for two hours. nobody answers the phone. your call centre hung up on me.
            cannot reach a human on the hotline. the phone just rings. called five times with no answer.
            hold music for 90 minutes. please pick up the telephone. is anyone at your call center""",
        "food": """the meal was inedible. stale sandwich. no vegetarian option at dinner. coffee tasted burnt.
            cold chicken and soggy pasta. worst breakfast I ever ate. a hair in my salad. the food was awful.
            tiny portions and a bland lunch""",
    }
    named = [(name, text) for name, texts in complaints.items() for text in texts.split(".")]
    posts = [post(f"{name} {number}", text, author=str(number)) for number, (name, text) in enumerate(named)]
    groups = find_groups(posts, embeddings="sentence-transformers/all-MiniLM-L6-v2")
    assert sorted(groups) == [["bag"] * 10, ["food"] * 9, ["phone"] * 9]


@pytest.mark.slow
def test_a_real_model_joins_a_story_across_languages():
    stories = {
        "ferry": (
            "A ferry sank near the harbour",
            "passengers were rescued",
            "the ship went down in a storm",
        ),
        "паром": ("Паром затонул возле гавани", "пассажиров спасли", "судно ушло под воду в шторм"),
        "comet": ("A bright comet is in the sky", "astronomers are thrilled", "get a telescope before dawn"),
        "strike": (
            "Nurses are on strike at the hospital",
            "the union wants higher wages",
            "wards are closed",
        ),
        "match": ("Rovers won the football final", "the striker scored twice", "fans filled the stadium"),
    }
    posts = [
        post(f"{name} {number}", f"{lead}, {details[number % 2]} ({number + 10}km)", author=f"{name}{number}")
        for name, (lead, *details) in stories.items()
        for number in range(10)
    ]
    assert len(find_groups(posts)) == 5
    groups = find_groups(posts, embeddings="paraphrase-multilingual-MiniLM-L12-v2")
    assert groups[0] == ["ferry"] * 10 + ["паром"] * 10
    assert len(groups) == 4
