"""Tables and queries, and all that differs between SQLite and PostgreSQL."""
