"""Plaza's rules: plain data, and the events that commands and ticks give. No I/O, no clock."""
