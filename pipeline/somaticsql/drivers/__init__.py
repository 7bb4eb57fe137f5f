"""The driver model: its features, its fits and its scores."""
