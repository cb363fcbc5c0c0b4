"""Make a puzzle from a list of words.

command            the arguments, and the steps in order
picking, spelling  which entries are hidden, and by what letters
arranging, canvas  find a size, put the words in, and fill the rest
rude               what the filler must not spell
formats, page      the puzzle as text, and as a sheet to print
"""
