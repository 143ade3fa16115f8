"""All that an explorer knows and does, in plain Python: no widget library, no matplotlib."""
