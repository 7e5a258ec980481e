"""The schema, backups and logins."""
