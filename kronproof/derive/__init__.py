"""New forms of a bound, and best constants. SymPy and floats suggest; the kernel checks.

`Bound`, `sharpest` and `Ledger` run in the caller's process and import nothing heavy. They hand
each calculation to a worker, by the name of its module.
"""
