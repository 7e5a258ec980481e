"""A model as a collection's setting, and its vectors in PostgreSQL."""

import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from hottopic.cli.commands.approve import approve
from hottopic.config.choices import Choices
from hottopic.config.settings import load_settings
from hottopic.errors import HottopicError
from hottopic.pipeline.collections import open_collection
from hottopic.posts import DELETED_SCHEMA, Batch
from hottopic.store.posts.pruning import prune_days
from hottopic.store.posts.saving import save_batch
from tests.made_up import MONDAY, NOON, analyse, save, select, stored_rankings, table
from tests.meaning.made_up_meanings import find_groups, frame, make_model, two_languages
from tests.store.posts.shortcuts import change, forget_author, forget_post
from tests.talk import COMET, write


def stored_groups():
    return sorted(sorted(id.split()[0] for id in ids) for *_, ids in stored_rankings())


def choose(model):
    return open_collection("default", Choices(embeddings=model))


def test_a_later_run_pays_only_for_new_texts_and_agrees_with_detect(collection, model, encoded):
    posts, later = two_languages(), write("late", 4, COMET)
    tuesday = [
        each | {"id": f"{each['id']}b", "created_at": each["created_at"] + timedelta(1)} for each in posts
    ]
    save(choose(model), *posts)
    analyse()
    assert len(encoded) == select("select count(*) from post_embeddings")[0][0] == 150
    assert analyse() == {}
    save(collection, *later, *tuesday)
    analyse()
    assert sorted(encoded[150:]) == sorted(each["text"] for each in later)
    assert stored_groups() == sorted(find_groups(posts + later + tuesday, embeddings=model))


def test_a_model_is_remembered_until_it_is_replaced_or_turned_off(collection, model, encoded):
    save(collection, *two_languages())
    analyse()
    for chosen, topics, texts in ((model, 4, 150), (make_model("other"), 4, 300), ("none", 5, 300)):
        choose(chosen)
        assert analyse() == {0: ["cluster", "rank"]}
        assert (len(stored_groups()), len(encoded)) == (topics, texts)
    assert select("select count(*) from post_embeddings") == [(150,)]


def test_a_closed_day_is_ranked_again_without_its_model(collection):
    posts = two_languages()
    save(choose(make_model("model")), *posts, *two_languages(day=9))
    analyse()
    shutil.rmtree("model")
    choose("none")
    save(collection, posts[0] | {"likes": 50, "seen_at": NOON + timedelta(9)})
    assert analyse()[0] == ["rank"]
    assert ["barco"] * 30 + ["ferry"] * 30 in stored_groups()


def test_a_vector_goes_with_its_post_or_its_text(collection, model):
    def list_embedded():
        rows = select("select id from post_embeddings left join stored_posts using (post_key)")
        return {id for (id,) in rows}

    monday, later = two_languages(), two_languages(day=9)
    save(choose(model), *monday, *later)
    analyse()
    left = list_embedded()
    assert len(left) == 300

    forget_post(monday[0]["id"])
    forget_author(monday[1]["author"])
    deleted = table(monday[2]).select(DELETED_SCHEMA.names)
    change(save_batch, collection, Batch(deleted=deleted))
    save(collection, later[3] | {"text": "second thoughts", "seen_at": NOON + timedelta(10)})
    left -= {each["id"] for each in (*monday[:3], later[1], later[3])}
    assert list_embedded() == left

    analyse()
    change(prune_days, collection, MONDAY + timedelta(1))
    assert list_embedded() == {each["id"] for each in later} - {later[1]["id"]}


def test_a_model_that_cannot_be_had_is_not_remembered(collection, tmp_path):
    with pytest.raises(HottopicError, match="no such folder"):
        choose(str(tmp_path / "typo"))
    assert select("select tuning from collections") == [({},)]


def test_a_folder_is_named_from_the_settings_file_and_a_variable_beats_it(home, monkeypatch):
    for_file, for_variable = make_model(home / "models/a"), make_model("b")
    (home / "hottopic.toml").write_text("[collections.default]\nembeddings = 'models/a'")
    assert load_settings().settle("default", Choices()).options.embeddings == for_file
    monkeypatch.setenv("HOTTOPIC_EMBEDDINGS", "b")
    assert load_settings().settle("default", Choices()).options.embeddings == for_variable


def test_run_takes_a_model_and_keeps_it(database, prefect_server, hottopic, model):
    frame(two_languages()).to_csv("posts.csv", index=False)
    hottopic("run", "posts.csv", "--embeddings", model)
    assert ["barco"] * 30 + ["ferry"] * 30 in stored_groups()
    assert select("select tuning from collections") == [({"embeddings": model},)]


def test_an_unapproved_file_can_name_no_model(home, monkeypatch):
    Path("download").mkdir()
    monkeypatch.chdir("download")
    file = Path("hottopic.toml")
    file.write_text("[collections.default]\nembeddings = 'none'")
    load_settings()
    for model in ("some/model", "other/model"):
        file.write_text(f"[collections.default]\nembeddings = '{model}'")
        with pytest.raises(HottopicError, match=f"would download or load the model '{model}'"):
            load_settings()
        approve()
        assert load_settings().settle("default", Choices()).options.embeddings == model
    assert load_settings().settle("default", Choices(embeddings="none")).options.embeddings is None
    assert load_settings().settle("default", Choices(method="mdpc")).options.embeddings is None
