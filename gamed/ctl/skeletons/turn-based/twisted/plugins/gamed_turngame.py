"""gamed finds the game through this file. Its two folders must have no __init__.py."""

from turngame.game import TurngameGame

game = TurngameGame()
