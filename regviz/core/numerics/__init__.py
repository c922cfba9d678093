"""The same answers, sooner. Each file is tested against the textbook form."""
