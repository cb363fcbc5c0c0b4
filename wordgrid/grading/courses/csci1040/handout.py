"""What CSCI1040's handout lays down. All else in this folder follows from it."""

MIN_WORD = 3  # letters in the shortest word that counts
FACTORS = 4  # numbers in a product
# These are for products, as (rows down, columns right). Words run only right and down.
DIRECTIONS = {
    "right": (0, 1),
    "down": (1, 0),
    "down-right": (1, 1),
    "down-left": (1, -1),
}

ASK_DICTIONARY = "Enter dictionary file name: "
LOADED = "Dictionary loaded with {} words"
ASK_PUZZLE = "Enter puzzle file name: "
ASK_MORE = "Continue with next puzzle? (y/n): "
YES, NO = ("y", "Y"), ("n", "N")  # Any other reply brings the question back.
NO_FILE = "Failed to open file {}"
GIVING_UP = NO_FILE.format("")
TITLE = "Puzzle:"
WORDS_TITLE = "Words found:"
LISTED = "{} {}: {}"  # row 0: bee
SOLVED_TITLE = "Puzzle solved:"
