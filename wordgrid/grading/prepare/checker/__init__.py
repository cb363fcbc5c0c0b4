"""`wordgrid checker`: `building` packs check.pyz, and `check` is what it runs."""
