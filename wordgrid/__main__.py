"""`python3 -m wordgrid`."""

from wordgrid.cli import main

main()
