"""Read a word search from a text, in whatever layout it was saved.

The words used in this folder, with this file as the example:

    1  Pets
    2
    3  | C | A | T |
    4  | D | O | G |
    5
    6  Find: cat, dog (a friend), emu

    line        a line that holds something: 1, 3, 4 and 6. Its `number` counts
                from 1 in the file; its index is its place among such lines
    decoration  what surrounds the letters: the bars in lines 3 and 4
    label       what comes before a line's contents: "Find", or a row's number
    separated   with something between its cells, as C A T or C,A,T is
    packed      with nothing between them, as CAT is. It looks just like a word
    touching    directly above or below, as line 4 is of 3, but 6 is not of 4
    run         neighbouring lines of one width or kind: lines 3 and 4
    block       some lines read as a grid. Several may compete to be the grid
    entry       a word or phrase of the list: cat, dog and emu
    annotated   with a clue, a remark or a position: dog (a friend)
    item        a line together with the entries that it gives
    paragraph   the lines between two gaps
    probe       any piece of a line that might be a word. All are looked for
    found       the probes that are in the grid: cat and dog
    borne out   with enough entries found to show that it is a list: line 6
    key         the answers, which some files print after the puzzle

Layout proposes the grid, words break ties, and words choose the list:

1. decoration, labels                strip each line; see what row it could be
2. candidates, packed, shapes        list the blocks that could be the grid
   grid_choice, damage               take the best; refuse it if a row is damaged
3. items, list_choice                choose the lines that are the list
4. titles, reader                    find the title; say what was left out

JSON needs none of that, and is read by `structured`.
"""
