"""What the widget, the lessons and the tests share: examples, experiments and challenges."""
