"""Checking, proving, zipping and installing packs."""
