"""Feature matrices."""
