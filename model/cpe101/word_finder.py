"""Locate listed words in a 10x10 puzzle: python3 word_finder.py < puzzle0"""

from funcs import describe, find_word, make_grid


def main() -> None:
    """Read a line of letters and a line of words, and print where each word is."""
    grid = make_grid(input().strip())
    words = input().split()

    print("Puzzle:")
    print()
    print("\n".join(grid))
    print()
    for word in words:
        print(describe(word, find_word(grid, word)))


if __name__ == "__main__":
    main()
