"""The staff's list of the class.

person     a row
reading    from files to people
enrolment  whose each submission is
edits      what the review page has saved
"""
