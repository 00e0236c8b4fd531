"""The processes of a server: the supervisor, gunicorn and the embedded store."""
