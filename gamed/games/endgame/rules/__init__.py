"""The rules alone, in numpy, for many rooms at once: no Twisted, no construct and no SQL."""
