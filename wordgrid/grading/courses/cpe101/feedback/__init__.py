"""What a student is told: `diagnosis` reads each run, and `placements` finds causes."""
