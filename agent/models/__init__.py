"""Language models behind one small interface, with one set of named faults."""
