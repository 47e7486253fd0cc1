"""Plaza: tile rooms with Football, Tag, Battle Banzai and Freeze, which players can build."""
