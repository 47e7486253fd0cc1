"""Where players find each other: teams, challenges, queues and chat, for any game."""
