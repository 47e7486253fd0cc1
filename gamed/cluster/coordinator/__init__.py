"""What the one node that coordinates needs, to run a site whose parts are on all of them."""
