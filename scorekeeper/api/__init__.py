"""HTTP: routes, the schemas of their bodies, and problem documents."""
