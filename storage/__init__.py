"""SQLite or PostgreSQL through adbapi: numbered migrations, and one module a subject."""
