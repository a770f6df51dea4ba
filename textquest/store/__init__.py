"""Everything that is kept on disk, and the reading of files that people edit."""
