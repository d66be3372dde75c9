"""Downloads Debian's source packages, without root and without changing the system's apt."""

import shutil
import sys
from pathlib import Path

from tests.programs.cache import cached
from tests.support.toolchain import Command, Outcome, run_checked

RELEASE = "bookworm"


def download(package: str, work: Path) -> Path:
    """Gives the .dsc file of a source package, which is fetched only once."""
    folder = work / "downloads" / package

    def fetch() -> Outcome:
        apt_get = _private_apt_get(work / "apt")
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        source = ["source", "--only-source", "--download-only", package]
        return run_checked(["env", "-C", folder, *apt_get, *source])

    cached(folder, [RELEASE, package], fetch)
    return next(folder.glob("*.dsc"))


def unpack(description: Path, destination: Path) -> None:
    """Unpacks a source package, with Debian's patches."""
    run_checked(["dpkg-source", "--no-copy", "--extract", description, destination])


def _private_apt_get(state: Path) -> Command:
    """An apt-get that knows the source packages, and keeps its state in a folder of ours."""
    places = {
        "Dir::Etc::SourceList": state / "sources.list",
        "Dir::Etc::SourceParts": state / "sources.list.d",
        "Dir::State::Lists": state / "lists",
        "Dir::Cache": state / "cache",
    }
    apt_get = ["apt-get", *(f"-o{option}={place}" for option, place in places.items())]

    def update() -> Outcome:
        for folder in ("sources.list.d", "lists/partial", "cache"):
            (state / folder).mkdir(parents=True, exist_ok=True)
        (state / "sources.list").write_text(entry)
        return run_checked([*apt_get, "update", "--error-on=any"])

    entry = f"deb-src {_mirror()} {RELEASE} main\n"
    cached(state / "lists", [entry], update)
    return apt_get


def _mirror() -> str:
    query = ["indextargets", "--format", "$(REPO_URI)", "Origin: Debian", f"Codename: {RELEASE}"]
    mirrors = run_checked(["apt-get", *query]).stdout.split() if shutil.which("apt-get") else []
    if not mirrors:
        sys.exit(f"apt knows no mirror of Debian {RELEASE}; on that system, run 'apt-get update'")
    return mirrors[0]
