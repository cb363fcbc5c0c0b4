"""The benchmark behind `make bench`. It is not part of the installed package."""
