"""The public Python API. It shows no inner type that may have to change."""
