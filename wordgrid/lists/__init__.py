"""Word lists as people type them. Both `solve` and `make` read theirs with this."""
