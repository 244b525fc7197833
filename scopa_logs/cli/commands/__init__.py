"""A file for each command: arguments in, a job, output out.

Each imports heavy modules inside its function, so that no command pays for another's libraries.
"""
