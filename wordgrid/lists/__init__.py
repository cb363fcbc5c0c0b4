"""Word lists as people type them. Both `solve` and `make` read theirs with this.

records                the way in: it decides which form a list has
tables, columns        CSV, TSV and Markdown; which column is which
glossaries             a term and its meaning on each line
from_json, json_lists  JSON
stacked                a term with its meaning below it
list_lines, entries    headings and numbering; what one line holds
"""
