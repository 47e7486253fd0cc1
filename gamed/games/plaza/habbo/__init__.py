"""
Plaza for Habbo clients. The translator is a client of gamed's own protocol on their behalf, so it
knows what any player knows, and holds no rule.
"""
