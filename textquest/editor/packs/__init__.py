"""The pack editor, which every game shares."""
