"""Events played out in time, for the eye and for the ear."""
