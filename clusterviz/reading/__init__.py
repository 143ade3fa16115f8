"""Turn what users hold into the shapes of `clusterviz.structures`, one kind of input a module."""
