"""The tests find the package through PYTHONPATH, and the programs through JLM_BUILD_FOLDER."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import jlm
import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build():
    return Path(os.environ.get("JLM_BUILD_FOLDER", ROOT / "build"))


@pytest.fixture(scope="session")
def kernels_text():
    return str(jlm.compile(ROOT / "examples/python/kernels.c", ["-g"]))


@pytest.fixture
def kernels(kernels_text):
    return jlm.parse(kernels_text)


@pytest.fixture(scope="session")
def run():
    """Runs a command, which must end with that status."""

    def run(*command, status=0, **options):
        outcome = subprocess.run(
            command,
            capture_output=True,
            text=True,
            timeout=600,
            stdin=subprocess.DEVNULL,
            **options
        )
        assert outcome.returncode == status, outcome.stdout + outcome.stderr
        return outcome

    return run


@pytest.fixture
def run_script(run):
    """Runs code in a Python of its own, and gives what it prints."""
    return lambda code: run(sys.executable, "-c", "import jlm\n" + textwrap.dedent(code)).stdout
