"""Spreadsheet workbooks. calamine reads the values, and `xlsx` and `ods` scan for what it omits."""
