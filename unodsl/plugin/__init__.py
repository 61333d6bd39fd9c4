"""Hook specifications, and finding what plugins offer."""
