"""One quiz interface (base.py) and the methods behind it (registry.py)."""
