"""Importing this loads every theory, so that a worker can do so before a claim's clock starts."""

from kronproof.search.tactics import in_order

in_order()
