"""Getting rooms and results into storage and back, and keeping storage within its bounds."""
