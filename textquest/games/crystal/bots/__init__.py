"""Bots that play Crystal by ordinary actions."""
