"""An app's own JSON log, of any shape, as the rows that `sheets/` makes games of.

`values` parses the file, `nesting` finds the lists of rows in it, `keys` says which key gives which
field, and `rows` puts them together. `proposal` works out the flags for a file that none fits.
"""
