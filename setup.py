"""Builds the package that setup.cfg describes, and compiles its busiest modules where it can."""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

COMPILER_REQUIREMENTS = ["attrs>=24.1", "mypy>=2.5,<2.6"]
NEWEST_COMPILED_PYTHON = (3, 13)


def can_compile() -> bool:
    """Return whether there is a C compiler, on a system where the compiled modules were tried."""
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc"
    return (
        not os.environ.get("TEXTQUEST_NO_COMPILE")
        and (sys.implementation.name, sys.platform) == ("cpython", "linux")
        and platform.machine() in ("x86_64", "aarch64")  # Elsewhere mypy may fail to install.
        and sys.version_info[:2] <= NEWEST_COMPILED_PYTHON
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
        and shutil.which(compiler.split()[0]) is not None
        and Path(sysconfig.get_path("include"), "Python.h").is_file()
    )


class BuildAndCompile(build_py):
    def run(self) -> None:
        super().run()
        # An editable install runs the checkout's sources, so it never has stale compiled code.
        if self.editable_mode:
            return
        if subprocess.call([sys.executable, "-m", "scripts.compilation", self.build_lib]):
            self.warn("compiling failed, so the package is plain Python")


class CompiledDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True  # This marks the wheel as one for this platform alone.


COMPILING = {
    "setup_requires": COMPILER_REQUIREMENTS,
    "cmdclass": {"build_py": BuildAndCompile},
    "distclass": CompiledDistribution,
}

# By default setuptools reuses the checkout's `build` folder and installs all that it finds there,
# so an upgrade would keep every table and module that has since been deleted.
with TemporaryDirectory() as folder:
    setup(options={"build": {"build_base": folder}}, **(COMPILING if can_compile() else {}))
