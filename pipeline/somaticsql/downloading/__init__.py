"""Public resources, and how they are downloaded."""
