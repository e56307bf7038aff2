"""The shapes of requests and answers. Ranges and choices are for the rules to check."""
