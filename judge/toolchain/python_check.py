"""Stands in for a compiler: checks the syntax of the file named by the first argument."""
import importlib.util
import os
import sys

path = sys.argv[1]
try:
    with open(path, "rb") as file:
        compile(importlib.util.decode_source(file.read()), path, "exec")
except (SyntaxError, ValueError) as error:
    import traceback
    sys.exit("".join(traceback.format_exception_only(type(error), error)))

# A neighbour such as random.py is somebody's solution, and must not hide the standard module.
for name in os.listdir("."):
    module, extension = os.path.splitext(name)
    if extension == ".py" and name != os.path.basename(path) and module.isidentifier():
        if module != "__main__" and importlib.util.find_spec(module):
            os.remove(name)
