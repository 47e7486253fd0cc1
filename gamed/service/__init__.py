"""The daemon as a process: settings, sockets, signals, the data folder, and the one assembly."""
