from hashlib import sha256

import pytest

from foldflip.config.datasets import File
from foldflip.errors import FoldflipError
from foldflip.plan.files import inspect_file


def test_a_download_is_kept_only_if_it_has_the_stated_hash(here):
    (remote := here / "remote.csv").write_bytes(b"a\n1\n")
    with pytest.raises(FoldflipError, match="not the configured 'sha256'"):
        inspect_file("key", File(path="data/x.csv", url=remote.as_uri(), sha256="0" * 64))
    assert list((here / "data").iterdir()) == []
    inspect_file("key", File(path="data/x.csv", url=remote.as_uri(), sha256=sha256(b"a\n1\n").hexdigest()))
    assert (here / "data/x.csv").read_bytes() == b"a\n1\n"


def test_a_path_may_start_from_the_home_folder(here, monkeypatch):
    monkeypatch.setenv("HOME", str(here))
    (here / "x.sd").write_text("a\nb\n$$$$\n" * 3)
    assert inspect_file("key", File(path="~/x.sd")).rows == 3
