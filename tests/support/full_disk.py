"""A stand-in for `os.fsync` on a full disk."""

import errno
import os


def no_space_left(descriptor):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
