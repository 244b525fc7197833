"""From paths and flags to text, in parts that can go to other cores. It knows no format."""
