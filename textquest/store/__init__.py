"""Reading and writing files: saves, settings, scores, built-in content and players' own files."""
