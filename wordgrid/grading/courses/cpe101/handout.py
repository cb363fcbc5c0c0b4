"""What CPE 101's handout lays down. All else in this folder follows from it."""

SIDE = 10  # of a grid
TITLE = "Puzzle:"
FOUND = "{word}: ({direction}) row: {row} column: {column}"
NOT_FOUND = "{word}: word not found"
# Each step is (rows down, columns right). The names are those of funcs.DIRECTIONS.
DIRECTIONS = {
    "FORWARD": (0, 1),
    "BACKWARD": (0, -1),
    "DOWN": (1, 0),
    "UP": (-1, 0),
    "DIAGONAL": (1, 1),
}
