"""Notebooks as a static site, in which explorers and challenges work with no kernel."""
