"""Read what a program printed, however it is formatted.

searches           CPE 101's answer for each word
scripts, dialogue  what a CSCI1040 case types, and the solutions that follow
outputs, cells     texts apart from their spacing, and positions in a grid
"""
