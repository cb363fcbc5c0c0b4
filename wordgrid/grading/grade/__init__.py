"""`wordgrid grade`: who handed in what and when, and the class's marks.

command       the arguments, and the steps in order
collecting/   from paths to submissions, and from those to versions
roster/, due  the people in the class; their dates
whole_class   puts every version through the marker, and `progress` says how far
rows          which version counts, and what the staff add to it
tables        the table and the CSV; `output_files` saves them
summary       the commonest mistakes, and whom to look at; `losses` keeps examples
review/       the page for reading and marking
"""
