"""Keeping order: reports, sanctions, and the audit log."""
