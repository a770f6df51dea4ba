"""Playing over SSH."""
