"""The log: its format, what each reader may see of it, and the verifier."""
