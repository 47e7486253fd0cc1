"""Where players find each other: teams, challenges, queues and company, for any game."""
