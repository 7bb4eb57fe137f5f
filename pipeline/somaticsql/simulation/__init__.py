"""The simulated project behind `demo`."""
