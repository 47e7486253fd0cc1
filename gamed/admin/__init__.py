"""What an operator sees and does: the control socket, moderation and metrics."""
