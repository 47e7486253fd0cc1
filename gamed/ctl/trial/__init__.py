"""A whole cluster on loopback, for `make cluster`, tests and benchmarks. Everything here blocks."""
