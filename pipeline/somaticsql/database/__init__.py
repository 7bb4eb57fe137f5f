"""Opening the warehouse, replacing it safely, and running the SQL models."""
