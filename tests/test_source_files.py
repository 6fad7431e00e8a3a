"""Files, folders and archives, and their limits."""

import gzip
import os
import tarfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sources import write
from wsd.errors import InputError
from wsd.loader import files
from wsd.loader.files import members
from wsd.loader.records import records, root_tag


def lines(path):
    return [line for member in members(path) for line in member.lines()]


@pytest.mark.parametrize("archive", ["a.zip", "a.tar.gz"])
@pytest.mark.parametrize("name", ["../out.txt", "/out.txt", "in/../../out.txt", "..\\out.txt", "C:\\out.txt"])
def test_paths_that_escape(tmp_path, archive, name):
    with pytest.raises(InputError, match="leads out of it"):
        lines(write(tmp_path / archive, {"fine.txt": "a", name: "b"}))
    assert os.listdir(tmp_path) == [archive]


def test_links_in_an_archive_are_not_followed(tmp_path):
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        entry = tarfile.TarInfo("data.noun")
        entry.type, entry.linkname = tarfile.SYMTYPE, str(write(tmp_path / "private.txt", "private"))
        archive.addfile(entry)
    assert lines(tmp_path / "a.tar") == []


@pytest.mark.parametrize("name", ["a.zip", "a.tar", "a.tar.gz", "a.tar.bz2", "a.tar.xz", "a.txt.gz"])
@pytest.mark.parametrize("kept", [0.01, 0.5])
def test_cut_short(tmp_path, name, kept):
    text = "".join(f"{n * n}\n" for n in range(20_000))
    path = write(tmp_path / name, gzip.compress(text.encode()) if "txt" in name else {"a.txt": text})
    assert len(lines(path)) == 20_000
    os.truncate(path, int(path.stat().st_size * kept))
    with pytest.raises(InputError, match=f"{name}.* damaged"):
        lines(path)


def test_limits(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="line 2: it is over the limit of 1,048,576 characters"):
        lines(write(tmp_path / "long.txt", "a\n" + "b" * (2**20 + 1)))
    os.truncate(write(tmp_path / "huge.txt", "words " * 100), files.MAX_FILE + 1)
    with pytest.raises(InputError, match="over the limit of 2,048 MB"):
        lines(tmp_path / "huge.txt")
    monkeypatch.setattr(files, "MAX_FILE", 2**20)
    with pytest.raises(InputError, match="over the limit of 1 MB"):
        lines(write(tmp_path / "swells.gz", gzip.compress(b"word " * 100 + (b"w" * 999 + b"\n") * 2000)))


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (
            '<!DOCTYPE a [\n<!ENTITY b "c"><!ENTITY d "&b;&b;">]><a><r>&d;</r></a>',
            "line 2: XML that declares",
        ),
        ('<!DOCTYPE a [<!ENTITY b SYSTEM "private.txt">]><a><r>&b;</r></a>', "line 1: XML that declares"),
        ("<a>\n<r/>\n<r>", "line 3: the XML is damaged or cut short"),
        ('<?xml version="1.0" encoding="nonsense"?><a/>', "encoding"),
        ("<a><r>" + "<b>" * 1_500_000, "limit of 4 MB"),
    ],
    ids=["entities", "external", "short", "encoding", "deep"],
)
def test_bad_xml(tmp_path, xml, message):
    for member in members(write(tmp_path / "a.xml", xml)):
        assert root_tag(member) == "a"
        with pytest.raises(InputError, match=message):
            list(records(member, "r"))


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    st.lists(st.text("aé中 \t#", max_size=6), max_size=8),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["", "\ufeff"]),
    st.sampled_from(["a.txt", "a.zip", "a.tar.gz"]),
)
def test_lines_keep_their_numbers_however_saved(tmp_path_factory, rows, ending, mark, name):
    text = mark + ending.join(rows)
    path = write(tmp_path_factory.mktemp("lines") / name, text if name == "a.txt" else {"a.txt": text})
    assert lines(path) == [(number, row.strip()) for number, row in enumerate(rows, 1) if row.strip()]
