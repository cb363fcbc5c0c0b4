"""What a case types (`scripts`), and the solutions that follow (`dialogue`)."""
