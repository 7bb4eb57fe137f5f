"""Bringing a warehouse up to date: what is stale, the steps, and their history."""
