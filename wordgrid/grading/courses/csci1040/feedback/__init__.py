"""What a student is told.

diagnosis               the way in, and smaller inputs to show a mistake
conversation            faults in the prompts and the replies
word_puzzles, products  why a solution is wrong
transcripts             how a dialogue should have looked
"""
