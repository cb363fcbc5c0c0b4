"""Turn the runs into points, and into what the student is shown."""
