"""What tests of many parts share."""
