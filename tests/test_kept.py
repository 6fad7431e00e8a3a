import multiprocessing
import sqlite3

import pytest

from wsd import kept
from wsd.errors import InputError


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    monkeypatch.setenv("WSD_CACHE", str(tmp_path))
    return tmp_path / kept.FILE_NAME


def value(key):
    return f"{key:10}".encode() * 1000


def fetch(keys, identity="walks"):
    """Get values through a new cache, and return the keys that it had to compute."""
    computed = []

    def compute(missing):
        computed.extend(missing)
        return map(value, missing)

    assert kept.Kept(identity, compute).get(keys) == {key: value(key) for key in keys}
    return computed


def test_values_outlive_the_process_and_belong_to_their_identity():
    assert fetch([1, -2]) == [1, -2]
    assert fetch([1, -2, 3]) == [3]
    assert fetch([1], "other settings") == [1]


def test_the_database_stays_near_its_limit_and_drops_the_oldest(database, monkeypatch):
    monkeypatch.setenv("WSD_CACHE_MB", "8")
    fetch(list(range(4000)))
    assert database.stat().st_size < 18e6  # the limit and one chunk; all the values would take 40 MB
    assert fetch([0, 3999]) == [0]


def test_a_limit_of_zero_writes_nothing_and_a_bad_limit_is_an_error(database, monkeypatch):
    monkeypatch.setenv("WSD_CACHE_MB", "0")
    assert fetch([1]) == [1] and not database.exists()
    monkeypatch.setenv("WSD_CACHE_MB", "1GB")
    with pytest.raises(InputError, match="WSD_CACHE_MB"):
        fetch([1])


def test_a_damaged_value_is_computed_again(database):
    fetch([1, 2])
    with sqlite3.connect(database) as connection:
        connection.execute("UPDATE kept SET value = x'00' WHERE key = 2")
    assert fetch([1, 2]) == [2]


def test_a_damaged_database_is_replaced(database):
    database.write_bytes(b"rubbish" * 1000)
    assert fetch([1]) == [1]
    assert fetch([1]) == []


def test_processes_share_the_database():
    with multiprocessing.get_context("spawn").Pool(3) as pool:
        pool.map(fetch, [list(range(start, start + 600)) for start in (0, 300, 600)])
    assert len(fetch(list(range(1200)))) < 600
