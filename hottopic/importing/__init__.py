"""Turn the files and records that people have into posts.

containers/ turns bytes into rows, columns/ finds each field in them by the names in formats.toml, and fields/
reads the values. convert.py makes posts of those, and files.py runs it all for one file.
"""
