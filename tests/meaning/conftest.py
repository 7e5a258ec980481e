import pytest

from tests.meaning.made_up_meanings import make_model


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    return make_model(tmp_path_factory.mktemp("model"))


@pytest.fixture
def encoded(monkeypatch):
    """Every text that a model is run on."""
    from hottopic.meaning.model.encoder import Encoder

    texts, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, given: texts.extend(given) or encode(self, given))
    return texts
