from gamed.games.endgame.game import Endgame

endgame = Endgame()
