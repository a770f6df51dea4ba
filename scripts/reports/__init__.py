"""Reports on the content and pictures of it, and the code that they share."""
