"""`python -m scripts.compilation FOLDER` adds compiled modules to the built package in FOLDER.

It adds all of them or, if anything fails, none. Python imports them in place of their sources.
"""

import os
import shlex
import shutil
import sys
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import attr
import attrs
from mypyc.build import mypycify

from .class_rewriting import rewrite_classes
from .constant_rewriting import mark_constants
from .modules import MODULES

# The compiler sees the types of attrs and of no other library, whatever else is installed.
MYPY_OPTIONS = ["--no-site-packages", "--ignore-missing-imports", "--follow-imports=silent"]


def compile_package(folder: Path) -> None:
    with TemporaryDirectory() as scratch, chdir(scratch):
        shutil.copytree(folder / "textquest", "textquest")
        for library in (attr, attrs):
            Path(library.__name__).symlink_to(library.__path__[0])
        sources = [Path(module.replace(".", "/") + ".py") for module in MODULES]
        for source in sources:
            source.write_text(rewrite_classes(source.read_text("utf-8")), "utf-8")
        for source in {*sources, *Path("textquest/games").glob("*/rules/*.py")}:
            source.write_text(mark_constants(source.read_text("utf-8")), "utf-8")
        extensions = mypycify(
            [*MYPY_OPTIONS, *map(str, sources)],
            opt_level="1",
            debug_level="0",
            group_name="textquest.compiled",
        )
        for extension in extensions:  # The last flag wins, so CFLAGS can change those above.
            extension.extra_compile_args += shlex.split(os.environ.get("CFLAGS", ""))
        arguments = ["--quiet", "build_ext", "--build-lib=output"]
        import_module("setuptools").setup(
            ext_modules=extensions, packages=[], script_args=arguments
        )
        shutil.copytree("output", folder, dirs_exist_ok=True)


if __name__ == "__main__":
    compile_package(Path(sys.argv[1]).absolute())
