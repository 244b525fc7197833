"""What the process tells the shell."""

OK = 0
# The job was done, and some record has errors or was left out.
PROBLEMS_FOUND = 1
# The job could not be done.
FAILED = 2
INTERRUPTED = 130
# What a shell reports for a program that a closed pipe has ended.
PIPE_CLOSED = 141
