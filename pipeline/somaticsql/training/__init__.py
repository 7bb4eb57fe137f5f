"""What all models share: boosters, the memory of fits, and saved models."""
