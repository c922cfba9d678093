"""regviz timed beside the usual tools. Run ``python -m benchmarks``."""
