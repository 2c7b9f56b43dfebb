"""`python -m game` is the `carom` command."""

import sys

from game import desktop
from game.cli import main, windowed

if __name__ == "__main__":
    sys.exit(main() if desktop.has_console() else windowed.main(sys.argv[1:]))
