"""Downloads, against a server on the loopback address."""

import hashlib
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import wsdlib
from wsdlib import cli
from wsdlib.corpora import downloads

BODY = bytes(range(256)) * 2000
FILES = {"a.dat": downloads.Remote("folder", hashlib.sha256(BODY).hexdigest())}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(BODY)))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.status, server.requests = BODY, 200, 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(downloads, "HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(downloads, "FILES", FILES)
        monkeypatch.setenv("WSDLIB_DATA", str(tmp_path / "data"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("WSDLIB_OFFLINE")
        yield server
        server.shutdown()


def test_a_file_is_downloaded_once(server):
    assert [downloads.fetch("a.dat")[0].read_bytes() for _ in range(2)] == [BODY, BODY]
    assert server.requests == 1


@pytest.mark.parametrize(
    ("body", "status"), [(BODY[:1000], 200), (BODY[::-1], 200), (BODY, 404)], ids=["cut", "corrupt", "404"]
)
def test_a_bad_download_is_never_kept(server, body, status):
    server.body, server.status = body, status
    with pytest.raises(wsdlib.DataUnavailableError, match=r"Could not download a\.dat"):
        downloads.fetch("a.dat")
    assert not list(downloads.data_folder().iterdir())
    server.body, server.status = BODY, 200
    assert downloads.fetch("a.dat")[0].read_bytes() == BODY


@pytest.mark.parametrize(("listening", "cause"), [(False, "transfer failed"), (True, "no answer")])
def test_with_no_network_the_error_says_what_to_put_where(server, monkeypatch, listening, cause):
    monkeypatch.setattr(downloads, "FIRST_ANSWER_SECONDS", 1)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listening:
            silent.listen()
        monkeypatch.setattr(downloads, "HOST", f"http://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(wsdlib.DataUnavailableError, match=cause) as error:
            downloads.fetch("a.dat")
    assert str(downloads.data_folder()) in str(error.value) and "/folder/a.dat" in str(error.value)


def test_somebody_elses_file_is_not_overwritten(server, tmp_path):
    (tmp_path / "a.dat").write_text("mine")
    with pytest.raises(ValueError, match=r"damaged.*Delete it"):
        downloads.fetch("a.dat", folder=tmp_path)
    assert (tmp_path / "a.dat").read_text() == "mine"


def test_the_fetch_command_says_what_is_there(server, tmp_path, capsys):
    server.status = 404
    assert cli.main(["fetch", str(tmp_path)]) == 1
    assert "missing  a.dat" in capsys.readouterr().out
    server.status = 200
    assert cli.main(["fetch", str(tmp_path)]) == 0
    assert "present  a.dat" in capsys.readouterr().out


def test_thirty_processes_share_an_empty_folder(server):
    code = (
        "import sys, pooch; from wsdlib.corpora import downloads as d\n"
        f"d.HOST, d.FIRST_ANSWER_SECONDS = {downloads.HOST!r}, 60\n"
        f"d.FILES = {{'a.dat': d.{FILES['a.dat']}}}\n"
        "print(flush=True); sys.stdin.read(); print(len(d.fetch('a.dat')[0].read_bytes()))"
    )
    kernels = [
        subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        for _ in range(30)
    ]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:  # all start at once
        kernel.stdin.close()
    assert [(int(kernel.stdout.read()), kernel.wait()) for kernel in kernels] == [(len(BODY), 0)] * 30
    assert [path.name for path in downloads.data_folder().iterdir()] == ["a.dat"]


@pytest.mark.needs_data
def test_reading_writes_nothing_to_the_folder():
    def listing():
        folder = downloads.data_folder()
        return [(path, path.stat().st_mtime_ns) for path in (folder, *sorted(folder.rglob("*")))]

    before = listing()
    subprocess.run(
        [sys.executable, "-c", "import wsdlib; wsdlib.load_semeval(); wsdlib.load_hownet()"], check=True
    )
    assert listing() == before


def test_absent_data_is_never_swapped_silently(monkeypatch, tmp_path):
    monkeypatch.setenv("WSDLIB_DATA", str(tmp_path))
    with pytest.raises(
        wsdlib.DataUnavailableError, match=r"(?s)test\.tar\.bz2.*ChineseLS\.test\.key.*load_practice"
    ):
        wsdlib.load_semeval("test")
