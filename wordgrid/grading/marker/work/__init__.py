"""Find each copy of the program in a version.

contents  the files in a folder or a zip
sources   what kind of file each is
copies    which may be the program, and which its module and its tests
"""
