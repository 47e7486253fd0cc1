"""gamedctl: the operator's command line."""
