"""
One module for each thing that a cluster must show.

A broken promise raises `AssertionError` at once. A figure goes to the `Report` with its bound,
since a busy machine may miss that through no fault of gamed's.
"""
