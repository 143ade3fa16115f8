"""Integer forms of clusterings, the contingency table, and the plain data that measures read."""
