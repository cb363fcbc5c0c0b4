"""`python3 -m wordgrid.submission`."""

from wordgrid.submission import main

main()
