"""Pages for people: static files that use only the public API."""
