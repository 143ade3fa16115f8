"""A package, so that its browsers and servers close before the other tests start."""
