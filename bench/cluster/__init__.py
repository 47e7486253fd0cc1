"""A real cluster on loopback, put through faults and measured. tests/cluster runs the same rows."""
