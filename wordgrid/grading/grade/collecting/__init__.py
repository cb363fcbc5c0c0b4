"""Find the submissions, and the versions of each that are to be marked.

submission     the records
gathering      what each of the paths holds
downloads      a course site's download
class_folders  one folder or zip that holds a whole class
versions       which commits or attempts are marked; `clones` reads the commits
own_work       which of their files are hand-outs, or a classmate's
paths          what those share about a path or a zip
"""
