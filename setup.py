"""Builds the package that setup.cfg describes, in a new folder each time.

By default setuptools reuses the checkout's `build` folder and installs all that it finds there, so
an upgrade would keep every table and module that has since been deleted.
"""

from tempfile import TemporaryDirectory

from setuptools import setup

with TemporaryDirectory() as folder:
    setup(options={"build": {"build_base": folder}})
