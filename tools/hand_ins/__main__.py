"""`python3 -m tools.hand_ins`."""

from tools.hand_ins.building import main

main()
