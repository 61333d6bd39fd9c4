"""The plain and the full-screen table, and the driver that they share."""
