"""What the editors share: undo, files, drafts, forms, and a map with its palette and tools."""
