"""What all the editors share: undo, saving and merging, warnings, and the tools for maps."""
