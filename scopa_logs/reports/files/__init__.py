"""Tables and reports as files: JSON, CSV, Parquet and workbooks."""
