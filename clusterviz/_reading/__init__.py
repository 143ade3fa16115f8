"""Turn what users hold into the plain data of `clusterviz._core`.

`comparisons` takes each argument of `compare` through these steps:

1. `inputs` tells which kind of input it is.
2. The reader of that kind makes a structure: `columns` and then `labels`, or `memberships`.
3. `noise` unassigns the items that have a noise label.
4. `alignment` brings both sides onto the same items.

No step calls an earlier one, and `make lint` holds the modules to that.
"""
