"""The folder of `--review`: one page for a class, and each submission's files.

    index.html, review.css, *.js   copied from page/, beside this file
    data/                          what the page shows; `views` works that out
    graded/NAME/, kept/            see `graded`

`folder` writes it all, and `identity` says which assignment it is for. A page on disk
can load nothing but scripts, so each file of data is one call.
"""
