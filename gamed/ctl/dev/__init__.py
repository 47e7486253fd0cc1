"""
`gamedctl dev`: a server for someone who is writing a game.

    browser --> guard, routes, sockets --> supervisor --> forker --> daemon, table

The command's own process has the only port, and runs none of the game's code. The forker has
imported gamed, and forks a daemon for each save. The daemon listens on Unix sockets alone.
"""
