"""Fixtures: the commands, and pdflatex."""

import json
import shutil
import subprocess
from dataclasses import dataclass
from importlib import import_module

import pytest


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def refused(self, *words):
        """One line on stderr that holds these words, nothing on stdout, and exit 2."""
        assert (self.code, self.out, self.err.count("\n")) == (2, "", 1), self
        assert all(word in self.err for word in words), self.err
        return True


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        program, *words = line.split()
        code = import_module(f"{program}.commands").main([*words, *map(str, more)])
        return Ran(code, *capsys.readouterr())

    return run


@pytest.fixture
def pdflatex(tmp_path):
    """Compile a document, and give its log."""
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")

    def compile(source):
        (tmp_path / "paper.tex").write_text(source)
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
        assert done.returncode == 0, done.stdout[-1500:]
        return done.stdout

    return compile
