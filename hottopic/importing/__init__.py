"""Turn the files and records that people have into posts.

A reader (delimited, json_files, workbooks) cuts its input into chunks of raw rows, by the layout that
formats.toml gives for their column names. One converter then makes posts of them, whatever the reader.
"""
