"""One room and the set of them: seats, clock, ticks, bots, the match and its recording."""
