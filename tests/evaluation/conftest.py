import pytest
from click.testing import CliRunner

from saaransh.cli import saaransh


@pytest.fixture
def invoke(tmp_path, monkeypatch):
    """Writes the files, runs a command in this process, and gives its output or raises its error."""
    monkeypatch.chdir(tmp_path)

    def run_command(line, files=None):
        for name, text in (files or {}).items():
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        done = CliRunner().invoke(saaransh, line.split(), catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stdout

    return run_command
