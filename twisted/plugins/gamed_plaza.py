from gamed.games.plaza.game import Plaza

plaza = Plaza()
