"""The global constraints, each as a function that gives a `Constraint`."""
