"""Short lines between players, and muting and reporting."""
