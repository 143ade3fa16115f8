"""The heavier arithmetic behind the measures' symbols, one algorithm a module."""
