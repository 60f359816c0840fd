"""Runs before main.py on Windows, where only the console program is sure to have stdin and stdout.

Child processes, such as the compile server, are started as `sys.executable` with their console hidden.
"""

import sys
from pathlib import Path

sys.executable = str(Path(sys.executable).with_name("leverlab-cli.exe"))
