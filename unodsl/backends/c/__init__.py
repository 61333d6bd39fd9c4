"""The C back end: a Plan as C, built with the system's compiler, for bulk simulation."""
