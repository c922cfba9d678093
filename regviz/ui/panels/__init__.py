"""Everything in the window but the plots."""
