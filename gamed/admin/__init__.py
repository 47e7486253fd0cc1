"""What an operator sees and does: privileged commands, the control socket and metrics."""
