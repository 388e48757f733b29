"""Our sharper bound, which implies Theorems 1 to 3 and Corollary 1 as printed."""

import importlib

# It sharpens their steps, so those come first.
for _name in ("..theorem1", "..sparse", ".geometry", ".bound", ".comparison"):
    importlib.import_module(_name, __name__)
