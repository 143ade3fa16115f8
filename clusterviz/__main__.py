"""``python -m clusterviz``, for when the ``clusterviz`` script is not on PATH."""

from clusterviz.cli import main

main()
