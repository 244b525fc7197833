"""From rows to records, whether the rows are a sheet's or the objects of a JSON log.

`grid` finds a sheet's headings, `layout` says what they mean, and `games` hands the rows to
`plays`, `results` or `scoresheet`.
"""
