"""Long runs that look for faults: random play, random input, damaged files and limits."""
