"""Starts the program that is installed with the package, without the cost of importing that."""

import importlib.util
import os
import signal
import sys


def main() -> None:
    package = importlib.util.find_spec("pendula")
    assert package is not None and package.origin is not None
    # Python ignores this signal, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    program = os.path.join(os.path.dirname(package.origin), "bin", "pendula")
    os.execv(program, ["pendula", *sys.argv[1:]])
