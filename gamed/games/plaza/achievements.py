from gamed.achievements import Achievement

_MINUTES = (1, 5, 15, 60, 240)

ACHIEVEMENTS = {
    achievement.name: achievement
    for achievement in (
        Achievement("goals", "Striker", "Score goals in Football.", (1, 5, 20, 100, 500)),
        Achievement("ice_minutes", "Ice Dancer", "Spend minutes on the ice.", _MINUTES),
        Achievement("roller_minutes", "Roller Star", "Spend minutes on the roller rink.", _MINUTES),
    )
}
