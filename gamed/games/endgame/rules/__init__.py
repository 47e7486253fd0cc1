"""The rules alone: no Twisted, no construct and no SQL."""
