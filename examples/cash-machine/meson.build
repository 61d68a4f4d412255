# Built for the tests and the benchmark; users get its source.
cash_machine = executable('machine', 'machine.c', c_args: strict_warnings)
