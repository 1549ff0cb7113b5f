"""Model to tables, and tables to a dependency-free module."""
