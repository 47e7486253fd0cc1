"""`gamedctl doctor`, which checks a site and says what to mend."""
