"""Several nodes as one site."""
