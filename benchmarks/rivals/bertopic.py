"""BERTopic with its own defaults, or tuned: larger topics, and outliers given to a topic that is close."""

import re
from collections.abc import Callable
from functools import cache, partial
from math import sqrt
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
from bertopic import BERTopic
from numpy.typing import ArrayLike, NDArray
from sentence_transformers import SentenceTransformer
from sklearn.preprocessing import FunctionTransformer

from benchmarks.rivals import make_parser, write_assignments

# The two models that BERTopic itself takes for language="english" and language="multilingual".
ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FOREIGN_LETTER = re.compile("[à-ÿ\u0400-\u1fff\u3040-\ud7af]")
OUTLIER_SIMILARITY = 0.5

load_model = cache(SentenceTransformer)


def is_english(texts: list[str]) -> bool:
    return sum(bool(FOREIGN_LETTER.search(text)) for text in texts) < len(texts) / 4


def embed(texts: list[str], model: str | None) -> NDArray:
    encoder = load_model(model or (ENGLISH_MODEL if is_english(texts) else MULTILINGUAL_MODEL))
    places, distinct = pd.factorize(pd.Series(texts))
    return encoder.encode(distinct.tolist())[places]


def lay_out(embeddings: NDArray) -> NDArray:
    return BERTopic().umap_model.fit_transform(embeddings)


def remember(folder: Path | None, compute: Callable[..., NDArray], *given: object) -> NDArray:
    if folder is None:
        return compute(*given)
    path = folder / f"{compute.__name__}-{joblib.hash(given)}.npy"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        np.save(path, compute(*given))
    return np.load(path)


def find_topics(texts: list[str], is_tuned: bool, folder: Path | None, model_name: str | None) -> ArrayLike:
    embeddings = remember(folder, embed, texts, model_name)
    model = BERTopic(
        language="english" if is_english(texts) else "multilingual",
        umap_model=FunctionTransformer(partial(remember, folder, lay_out)),
        min_topic_size=max(10, round(sqrt(len(texts)) / 3)) if is_tuned else 10,
    )
    topics, _ = model.fit_transform(texts, embeddings)
    if is_tuned and min(topics) == -1 < max(topics):
        return model.reduce_outliers(
            texts, topics, strategy="embeddings", embeddings=embeddings, threshold=OUTLIER_SIMILARITY
        )
    return topics


if __name__ == "__main__":
    parser = make_parser(__doc__)
    parser.add_argument("--tuned", action="store_true")
    parser.add_argument("--model", help="default: BERTopic's own, by the language of the day")
    parser.add_argument("--cache", type=Path, help="a folder in which to keep embeddings and UMAP layouts")
    arguments = parser.parse_args()
    write_assignments(
        arguments,
        partial(find_topics, is_tuned=arguments.tuned, folder=arguments.cache, model_name=arguments.model),
    )
