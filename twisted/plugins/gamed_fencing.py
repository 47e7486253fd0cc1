from gamed.games.fencing.game import Fencing

fencing = Fencing()
