"""A tournament as a value, and its rules. Each rule gives a new value, or raises `Refusal`."""
