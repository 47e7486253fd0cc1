"""SQLite through adbapi: numbered migrations, and one module a subject."""
