"""What every layer uses: refusals, text, JSON and ids. Pure."""
