"""What happens around every request. It is plain WSGI, because Flask's hooks cost more."""
