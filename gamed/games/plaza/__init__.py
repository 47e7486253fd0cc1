"""Plaza: tile rooms with Football and Tag."""
