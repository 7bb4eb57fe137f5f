"""One module per command; each is also a function of the Python API."""
