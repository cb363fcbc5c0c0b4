"""The parts that are marked from runs (`puzzles`), and from the file (`source`)."""
