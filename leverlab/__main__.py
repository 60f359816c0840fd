"""The installed command."""

import runpy
import sys

from leverlab import HOME


def main() -> int:
    return int(runpy.run_path(str(HOME / "main.py"))["main"]())


if __name__ == "__main__":
    sys.exit(main())
