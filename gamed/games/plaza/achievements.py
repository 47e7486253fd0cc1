from gamed.achievements import Achievement

_MINUTES = (1, 5, 15, 60, 240)
_TILES = (5, 50, 250, 1000, 5000)
_WINS = (1, 5, 20, 100)

PRIZES = {"football_wins", "banzai_wins", "freeze_wins"}

ACHIEVEMENTS = {
    achievement.name: achievement
    for achievement in (
        Achievement("goals", "Striker", "Score goals in Football.", (1, 5, 20, 100, 500)),
        Achievement("football_wins", "Cup Winner", "Win matches of Football.", _WINS),
        Achievement("ice_minutes", "Ice Dancer", "Spend minutes on the ice.", _MINUTES),
        Achievement("roller_minutes", "Roller Star", "Spend minutes on the roller rink.", _MINUTES),
        Achievement("tiles_locked", "Tile Master", "Lock tiles in Battle Banzai.", _TILES),
        Achievement("banzai_wins", "Banzai Champion", "Win matches of Battle Banzai.", _WINS),
        Achievement("freeze_hits", "Cold Snap", "Freeze rivals with snowballs.", (1, 10, 50, 250)),
        Achievement("freeze_wins", "Freeze Champion", "Win matches of Freeze.", _WINS),
    )
}
