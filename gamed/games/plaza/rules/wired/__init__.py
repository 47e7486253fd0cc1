"""WIRED: rules made of a trigger, conditions and effects, each kept in a piece of furniture."""
