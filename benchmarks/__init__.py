"""Time clusterviz beside its peers: ``python -m benchmarks [suite ...]``."""
