"""What differs on Windows, as far as it can be shown on any system."""

import ctypes
import io
import platform
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from agent.cli import windows_console
from agent.cli.output import Output
from agent.core.errors import Problem, not_installed
from agent.core.files import file_name
from agent.env_file import update_env
from agent.lab.relay.folder import Relay
from agent.session.live import Session
from agent.settings import Settings


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Windows")


def test_piped_output_is_utf8_whatever_the_code_page(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252")
    output = Output(pipe)
    print("世界", file=output.as_text(), end="", flush=True)
    output.finish()
    assert pipe.buffer.getvalue().decode() == "世界"


def test_a_hero_may_have_the_name_of_a_device(windows, tmp_path):
    Session(Settings(name="Con", url="tcp://127.0.0.1:0", home=tmp_path)).stop()  # it never dials
    assert {path.name.partition(".")[0] for path in (tmp_path / "memories").iterdir()} == {"_con"}
    assert file_name("aux.example.org-23.toml") == "_aux.example.org-23.toml"
    assert file_name("conan.sqlite") == "conan.sqlite"


@pytest.mark.parametrize(
    ("python", "hint"),
    [
        (r"C:\q\.venv\Scripts\python.exe", r"Run: C:\q\.venv\Scripts\python.exe -m pip"),
        (r"C:\Jo O'Neil\python.exe", r"In PowerShell, run: & 'C:\Jo O''Neil\python.exe' -m pip"),
    ],
)
def test_the_hint_for_an_extra_suits_powershell(windows, monkeypatch, python, hint):
    monkeypatch.setattr(sys, "executable", python)
    assert hint in str(not_installed("Crafter", "crafter"))


def test_closing_the_console_stops_the_run_and_waits_for_it(monkeypatch):
    handlers, stopping, waits = [], threading.Event(), []
    kernel = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, add: handlers.append(handler))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    monkeypatch.setattr(windows_console, "time", SimpleNamespace(sleep=lambda _: waits.append(stopping.is_set())))
    windows_console.stop_on_close(stopping)
    ctrl_c, close = 0, 2
    assert not handlers[0](ctrl_c) and not stopping.is_set()
    assert handlers[0](close) and waits == [True]


def test_no_key_is_written_before_other_accounts_are_shut_out(windows, monkeypatch):
    sizes, status = [], 5

    def icacls(command, **_):
        assert command[0] == "icacls" and command[2:] == ["/inheritance:r", "/grant:r", r"PC\Jo:F"]
        sizes.append(Path(command[1]).stat().st_size)
        return SimpleNamespace(returncode=status)

    monkeypatch.setenv("USERDOMAIN", "PC")
    monkeypatch.setenv("USERNAME", "Jo")
    monkeypatch.setattr(subprocess, "run", icacls)
    with pytest.raises(Problem, match="other accounts"):
        update_env(Path(".env"), {"GEMINI_API_KEY": "key"})
    assert not any(Path().iterdir())
    status = 0
    update_env(Path(".env"), {"GEMINI_API_KEY": "key"})
    assert sizes == [0, 0] and Path(".env").read_text() == "GEMINI_API_KEY=key\n"


def test_the_relay_has_a_batch_file(windows, tmp_path):
    assert f'"{sys.executable}" -P -X utf8 -m agent.lab.relay.answering' in Relay(tmp_path).launcher.read_text()
    assert (tmp_path / "relay.cmd").exists()
