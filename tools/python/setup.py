"""Has CMake build the package for pip. JLM_BUILD_FOLDER names a build folder to go on with."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("JLM_BUILD_FOLDER", ROOT / "build-python"))


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def run(self) -> None:
        if not (BUILD / "build.ninja").exists():
            options = [
                "--preset=release",
                "-DJLM_BUILD_TESTS=OFF",
                f"-DPython_EXECUTABLE={sys.executable}",
            ]
            subprocess.run(["cmake", "-S", ROOT, "-B", BUILD, *options], check=True)
        subprocess.run(["cmake", "--build", BUILD, "--target", "jlm-python"], check=True)
        version = f"python{sys.version_info.major}.{sys.version_info.minor}"
        shutil.copytree(
            BUILD / "lib" / version / "dist-packages/jlm",
            Path(self.build_lib, "jlm"),
            ignore=shutil.ignore_patterns("__pycache__"),
            dirs_exist_ok=True,
        )


(BUILD / "wheel").mkdir(parents=True, exist_ok=True)
setup(
    version=re.findall(r'JLM_VERSION "(.+)"', (ROOT / "rvsdg/Version.hpp").read_text())[0],
    packages=[],
    ext_modules=[Extension("jlm._jlm", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
    options={
        "build": {"build_base": str(BUILD / "wheel")},
        "egg_info": {"egg_base": str(BUILD / "wheel")},
    },
)
