"""Each workflow, once, for both the command line and the Python API. Nothing here prints."""
