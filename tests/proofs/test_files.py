import os
import stat

import pytest

from proofs.files import write_atomically


@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, error):
    def fail(descriptor):
        raise error

    (path := tmp_path / "proof.json").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(error)):
        write_atomically(path, "new")
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_writing_keeps_a_link_and_the_permissions(tmp_path):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o640)
    (link := tmp_path / "link").symlink_to(real)
    write_atomically(link, "new")
    assert link.is_symlink() and real.read_text() == "new"
    assert stat.S_IMODE(real.stat().st_mode) == 0o640


def test_a_command_never_writes_over_its_input(run, tmp_path):
    (tmp_path / "g.csv").write_text("1,2\n3,0\n")
    assert run("exactlp game g.csv --certificate g.csv").refused("input")
    run("exactlp game g.csv --certificate c.json")
    before = (tmp_path / "c.json").read_text()
    assert run("proofs show c.json -o c.json").refused("input")
    assert (tmp_path / "c.json").read_text() == before
    assert run("exactlp game g.csv --certificate nowhere/c.json").refused("does not exist")
