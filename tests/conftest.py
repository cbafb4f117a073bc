import signal

# A shell's background jobs inherit an ignored SIGINT, and would pass it on to the programs that
# the Ctrl-C tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)
