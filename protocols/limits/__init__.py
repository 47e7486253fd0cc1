"""What bounds a client: rates, quotas, the budget of work, and fair queues."""
