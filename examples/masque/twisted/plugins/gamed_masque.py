from masque.game import Masque

masque = Masque()
