"""Made-up posts whose words have known meanings, as ready-made vectors and as a tiny model in a folder."""

import json
import random
from datetime import timedelta
from pathlib import Path
from zlib import crc32

import numpy as np
import pandas as pd

import hottopic
from tests.made_up import NOON, post
from tests.talk import BAKING, COMET, FERRY, FILLERS, STRIKE, write

WIDTH = 64
# A story in a second language: no word is shared, and each means the same as the word in its place.
TRANSLATIONS = {
    FERRY: (FERRY_ES := "transbordador puerto choque pasajeros rescatados guardacostas bote muelle"),
    COMET: (COMET_ES := "cometa telescopio cola astronomos aparece cielo orbita amanecer"),
}
# A theme's words all mean the same, and are so many that two of its posts seldom share one.
THEMES = {
    name: [f"{name}{filler}" for filler in FILLERS[place::12]]
    for place, name in enumerate(["luggage", "delay", "refund"])
}
MEANINGS = {word: word for word in [*FILLERS, *f"{FERRY} {COMET} {STRIKE} {BAKING}".split()]}
MEANINGS |= {word: theme for theme, words in THEMES.items() for word in words}
for original, translated in TRANSLATIONS.items():
    MEANINGS |= zip(translated.split(), original.split(), strict=True)


def mean(word):
    vector = np.random.default_rng(crc32(MEANINGS.get(word, word).encode())).normal(size=WIDTH)
    return (vector - vector.mean()).astype(np.float32)


def embed(texts):
    return np.array([sum(map(mean, text.split())) for text in texts])


def complain(theme, count, day=0):
    chance = random.Random(f"{theme} {day}")
    return [
        post(
            f"{theme} {day} {number}",
            " ".join(chance.sample(THEMES[theme], 2) + chance.sample(FILLERS, 2)),
            author=f"{theme}{number}",
            created_at=NOON + timedelta(days=day, hours=chance.uniform(-12, 12)),
        )
        for number in range(count)
    ]


def two_languages(day=0):
    stories = {"ferry": FERRY, "barco": FERRY_ES, "comet": COMET, "strike": STRIKE, "baking": BAKING}
    return [each for name, story in stories.items() for each in write(name, 30, story, day=day)]


def frame(posts):
    return pd.DataFrame(posts)[["id", "text", "author", "created_at"]]


def find_groups(posts, **options):
    """Return the names of the posts in each topic, the largest topic first."""
    placed = hottopic.detect(frame(posts), **options).assignments
    names = placed["id"].str.split().str[0].groupby(placed["topic"])
    return sorted((sorted(group) for _, group in names), key=len, reverse=True)


def make_weights(layers, scale):
    """A BERT's tensors. With a scale of 0 its layers change nothing, so it averages MEANINGS."""
    chance = np.random.default_rng(0)
    weights = {
        "embeddings.word_embeddings.weight": np.array([mean(word) for word in ["[UNK]", *MEANINGS]]),
        "embeddings.position_embeddings.weight": chance.normal(0, scale, (80, WIDTH)),
        "embeddings.token_type_embeddings.weight": chance.normal(0, scale, (2, WIDTH)),
    }
    norms = ["embeddings.LayerNorm"]
    for layer in (f"encoder.layer.{number}" for number in range(layers)):
        norms += [f"{layer}.attention.output.LayerNorm", f"{layer}.output.LayerNorm"]
        shapes = {f"attention.{part}": (WIDTH, WIDTH) for part in ("self.query", "self.key", "self.value")}
        shapes |= {"attention.output.dense": (WIDTH, WIDTH)}
        shapes |= {"intermediate.dense": (96, WIDTH), "output.dense": (WIDTH, 96)}
        for name, shape in shapes.items():
            weights[f"{layer}.{name}.weight"] = chance.normal(0, scale, shape)
            weights[f"{layer}.{name}.bias"] = chance.normal(0, scale, shape[0])
    for name in norms:
        weights[f"{name}.weight"], weights[f"{name}.bias"] = chance.normal([[1], [0]], scale, (2, WIDTH))
    return {name: tensor.astype(np.float32) for name, tensor in weights.items()}


def make_model(folder, layers=1, scale=0.0, **config):
    from safetensors.numpy import save_file

    folder = Path(folder).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    save_file(make_weights(layers, scale), folder / "model.safetensors")
    usual = {"model_type": "bert", "hidden_act": "gelu", "hidden_size": WIDTH, "layer_norm_eps": 1e-12}
    usual |= {"num_hidden_layers": layers, "num_attention_heads": 4, "pad_token_id": 1}
    (folder / "config.json").write_text(json.dumps(usual | config))
    vocabulary = {word: number for number, word in enumerate(["[UNK]", *MEANINGS])}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "Whitespace"},
        "model": {"type": "WordLevel", "vocab": vocabulary, "unk_token": "[UNK]"},
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return str(folder)
