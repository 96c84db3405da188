"""War Simultâneo: frozen values and pure functions; no I/O, clock, mail or language."""
