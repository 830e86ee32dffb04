"""The benchmarks and HowNet, which are not ours to ship: downloaded once, and checked by SHA-256."""

import os
import threading
import tomllib
from pathlib import Path
from typing import NamedTuple

from .files import PathLike, as_path, sha256

HOST = "https://raw.githubusercontent.com"
FIRST_ANSWER_SECONDS = 4
STALL_SECONDS = 20


class Remote(NamedTuple):
    folder: str
    sha256: str


_LISTED = tomllib.loads(Path(__file__).with_name("downloads.toml").read_text(encoding="utf-8"))
FILES = {name: Remote(**entry) for name, entry in _LISTED.items()}


class DataUnavailableError(ValueError):
    """Downloaded data is needed, and can be neither found nor fetched."""


def data_folder() -> Path:
    """The folder that WSDLIB_DATA names, or else the user's cache."""
    if named := os.environ.get("WSDLIB_DATA"):
        return Path(named).expanduser().resolve()
    import pooch

    return Path(pooch.os_cache("wsdlib"))


def is_offline() -> bool:
    return os.environ.get("WSDLIB_OFFLINE", "0") not in ("", "0")


def address(name: str) -> str:
    return f"{HOST}/{FILES[name].folder}/{name}"


def status(name: str, folder: Path) -> str:
    """One of "present", "missing", and "damaged" for a file with other contents."""
    if not (folder / name).is_file():
        return "missing"
    return "present" if sha256(folder / name) == FILES[name].sha256 else "damaged"


def fetch(*names: str, folder: PathLike | None = None, otherwise: str = "") -> list[Path]:
    """The paths of these files, which are downloaded if missing. `otherwise` is advice for when that fails."""
    folder = data_folder() if folder is None else as_path(folder)
    states = {name: status(name, folder) for name in names}
    # Downloads arrive whole, so somebody put a damaged file here: it is not ours to replace.
    if damaged := [folder / name for name in names if states[name] == "damaged"]:
        advice = "Delete it, and then copy it again or run `wsdlib fetch`."
        raise ValueError(f"{damaged[0]} is damaged: cut off or altered. {advice}")
    for name in names:
        if states[name] == "missing" and (failure := _download(name, folder)):
            wanted = "".join(f"\n  {address(n)}" for n in names if status(n, folder) == "missing")
            raise DataUnavailableError(
                f"Could not download {name}: {failure}.\nPut these files in {folder}, or set WSDLIB_DATA to a "
                f"folder that has them (`wsdlib fetch FOLDER` prepares one):{wanted}\n{otherwise}".strip()
            )
    return [folder / name for name in names]


def _download(name: str, folder: Path) -> str:
    """Download one file; return "" or the reason for failure."""
    if is_offline():
        return "WSDLIB_OFFLINE is set"
    import pooch

    pooch.get_logger().setLevel("ERROR")
    answered, failures = threading.Event(), []

    def work() -> None:
        hooks = {"response": lambda *_, **__: answered.set()}
        downloader = pooch.HTTPDownloader(timeout=STALL_SECONDS, hooks=hooks, chunk_size=1 << 16)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            pooch.retrieve(address(name), FILES[name].sha256, name, folder, downloader=downloader)
            (folder / name).chmod(0o644)  # pooch leaves it private, but a classroom shares the folder
        except PermissionError:
            failures.append("the folder is read-only")
        except ValueError:
            failures.append("what arrived was corrupt, and was not kept")
        except OSError as error:
            failures.append(f"the transfer failed ({type(error).__name__})")
        finally:
            answered.set()

    # On bad Wi-Fi a name look-up can hang, and no socket time-out covers that.
    worker = threading.Thread(target=work, daemon=True)
    worker.start()
    if not answered.wait(FIRST_ANSWER_SECONDS):
        return f"no answer in {FIRST_ANSWER_SECONDS} seconds"
    worker.join()
    return "" if status(name, folder) == "present" else "".join(failures) or "the transfer failed"
