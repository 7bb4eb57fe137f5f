"""Genome builds, and the genome and tracks that are read from their files."""
