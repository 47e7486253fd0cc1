"""The HTTP routes. Importing klein installs the reactor, so only the daemon imports these."""
