"""What every layer uses: errors, checks, tasks, arrays and number formats."""
