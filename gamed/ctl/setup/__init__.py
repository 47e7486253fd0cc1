"""`gamedctl setup`, which writes the files of deploy/ for this installation."""
