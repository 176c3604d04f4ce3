"""What a problem is. The solvers and the checker share these definitions and nothing else."""
