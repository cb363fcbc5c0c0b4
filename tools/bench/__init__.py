"""`make bench`: `workloads` and `rivals` for the solvers, `grading`, and `timing`."""
