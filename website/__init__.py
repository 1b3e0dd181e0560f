"""The website and the slides, both made from the project's own Markdown."""
