"""The models of recurrence: the default protocol, and that of CanDrivR-CS."""
