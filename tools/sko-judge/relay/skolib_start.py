"""Runs an entry as `python3 ENTRY` would, but with the skolib.py that lies beside this file.

With --check after the entry, it only compiles it.
"""

import os
import sys


def from_the_entry_on(kind, error, traceback):
    """Prints a traceback without this file's frame."""
    sys.__excepthook__(kind, error.with_traceback(traceback.tb_next), traceback.tb_next)


path = os.path.abspath(sys.argv[1])
try:
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec")
except (SyntaxError, ValueError) as error:
    sys.excepthook(type(error), error.with_traceback(None), None)
    sys.exit(1)

if sys.argv[2:] != ["--check"]:
    # Once ours is imported, a skolib.py beside the entry is never looked for.
    sys.path.insert(0, os.path.dirname(__file__))
    import skolib

    sys.path[0] = os.path.dirname(path)
    sys.argv = [path]
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__file__ = path
    sys.excepthook = from_the_entry_on
    skolib._watch(path)
    exec(code, vars(main))
