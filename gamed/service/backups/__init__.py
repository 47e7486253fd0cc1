"""Making backups: by hand or on a schedule, and thinning the scheduled ones."""
