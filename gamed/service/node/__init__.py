"""The assembly of a cluster's node. A single process imports none of it."""
