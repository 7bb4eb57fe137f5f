"""Scoring new variants with saved models."""
