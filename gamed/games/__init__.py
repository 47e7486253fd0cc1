"""The built-in games. Each is a plugin, and none is known to the core."""
