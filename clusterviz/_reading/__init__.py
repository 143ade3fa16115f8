"""Turn what users hold into the plain data of `clusterviz._core`.

An argument of `compare` takes one path, and each step imports only later ones:
`comparisons`, then `inputs` (which kind is it?), then the reader of that kind, then `alignment`.
"""
