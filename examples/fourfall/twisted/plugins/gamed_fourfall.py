from fourfall.game import Fourfall

fourfall = Fourfall()
