"""All that differs between the two databases. Only `postgres` and its parts import psycopg."""
