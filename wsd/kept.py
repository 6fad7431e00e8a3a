"""Values that are computed on first sight and kept between runs: walks and sense vectors."""

import os
import sqlite3
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice

from xxhash import xxh3_64_digest, xxh3_64_hexdigest

from wsd.errors import InputError
from wsd.store import cache_folder

FILE_NAME = "kept-1.sqlite"
DEFAULT_MEGABYTES = 1024
_MEMORY_BYTES = 128 << 20
_CHUNK = 500


class Kept:
    """A cache in memory, over a database of bounded size that any number of processes share.

    `identity` must cover everything that shapes a value. Trouble with the database (read-only, full, locked,
    damaged) only makes a value be computed again. When the database is full, the oldest values go first.
    """

    def __init__(self, identity: object, compute: Callable[[list[int]], Iterable[bytes]]) -> None:
        self._identity, self._compute = xxh3_64_hexdigest(repr(identity).encode()), compute
        self._path = cache_folder() / FILE_NAME
        megabytes = os.environ.get("WSD_CACHE_MB", str(DEFAULT_MEGABYTES))
        if not megabytes.isdecimal():
            raise InputError(f"WSD_CACHE_MB must be a whole number of megabytes, not {megabytes!r}")
        self._limit = int(megabytes) << 20
        self._memory: OrderedDict[int, bytes] = OrderedDict()
        self._held = 0
        self._lock = threading.Lock()
        self._connections: dict[int, sqlite3.Connection] = {}  # by process, as none may cross a fork

    def get(self, keys: Sequence[int]) -> dict[int, bytes]:
        """Return the value of each key."""
        with self._lock:
            found = {key: self._memory[key] for key in keys if key in self._memory}
            for key in found:
                self._memory.move_to_end(key)
            if len(found) == len(keys):
                return found
            new = self._read([key for key in keys if key not in found])
        missing = [key for key in keys if key not in found and key not in new]
        computed = zip(missing, self._compute(missing) if missing else (), strict=True)
        while chunk := dict(islice(computed, _CHUNK)):
            new |= chunk
            with self._lock:
                self._write(chunk)
        with self._lock:
            self._held += sum(len(value) + 150 for key, value in new.items() if key not in self._memory)
            self._memory.update(new)
            while self._held > _MEMORY_BYTES:
                self._held -= len(self._memory.popitem(last=False)[1]) + 150
        return found | new

    def _connect(self) -> sqlite3.Connection:
        if (connection := self._connections.get(os.getpid())) is None:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            connection = sqlite3.connect(self._path, timeout=2, check_same_thread=False)
            connection.executescript(
                """PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
                PRAGMA journal_size_limit = 16777216;
                CREATE TABLE IF NOT EXISTS kept (identity TEXT, key INTEGER, checksum BLOB, value BLOB,
                    UNIQUE (identity, key))"""
            )
            self._connections[os.getpid()] = connection
        return connection

    @contextmanager
    def _tolerant(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError):
            pass
        except sqlite3.DatabaseError:  # damaged: begin again
            self._connections.pop(os.getpid(), None)
            for suffix in "", "-wal", "-shm":
                with suppress(OSError):
                    os.unlink(f"{self._path}{suffix}")

    def _checksum(self, key: int, value: bytes) -> bytes:
        return xxh3_64_digest(value, seed=(int(self._identity, 16) + key) % 2**64)

    def _read(self, keys: list[int]) -> dict[int, bytes]:
        found = {}
        with self._tolerant():
            for at in range(0, len(keys) if self._limit else 0, _CHUNK):
                chunk = keys[at : at + _CHUNK]
                marks = ", ".join("?" * len(chunk))
                query = f"SELECT key, checksum, value FROM kept WHERE identity = ? AND key IN ({marks})"
                for key, checksum, value in self._connect().execute(query, [self._identity, *chunk]):
                    if isinstance(value, bytes) and checksum == self._checksum(key, value):
                        found[key] = value
        return found

    def _write(self, values: dict[int, bytes]) -> None:
        if not self._limit:
            return
        rows = [(self._identity, key, self._checksum(key, value), value) for key, value in values.items()]
        with self._tolerant(), self._connect() as database:
            database.executemany("INSERT OR REPLACE INTO kept VALUES (?, ?, ?, ?)", rows)
            used = """SELECT (page_count - freelist_count) * page_size
                FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
            oldest = "DELETE FROM kept WHERE rowid IN (SELECT rowid FROM kept ORDER BY rowid LIMIT 64)"
            while database.execute(used).fetchone()[0] > self._limit and database.execute(oldest).rowcount:
                pass
