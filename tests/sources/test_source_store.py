import psycopg
import pytest
from sqlalchemy.exc import OperationalError

from hottopic.store.crawls.cursors import load_positions, save_position
from hottopic.store.crawls.source_store import open_source_store
from tests.made_up import select

pytestmark = pytest.mark.usefixtures("collection")

HOLDER = """from pg_locks join pg_stat_activity using (pid)
            where locktype = 'advisory' and datname = current_database()"""


def test_the_lock_ends_with_its_transaction_as_a_pooler_needs_and_holds_back_no_vacuum():
    with open_source_store("default", "x") as store:
        store.call(load_positions, [])
        [(pid, state, horizon)] = select(f"select pid, state, backend_xmin {HOLDER}")
        assert (state, horizon) == ("idle in transaction", None)
    assert select(f"select pid {HOLDER}") == []
    assert select("select state from pg_stat_activity where pid = %s", pid) != []  # the session lives on


def test_a_crawl_that_has_lost_its_lock_saves_nothing(database):
    with pytest.raises(OperationalError), open_source_store("default", "x") as store:
        with psycopg.connect(database) as other:
            other.execute(f"select pg_terminate_backend(pid, 5000) {HOLDER}")
        store.call(save_position, "scope", {})
    assert select("select * from cursors") == []
