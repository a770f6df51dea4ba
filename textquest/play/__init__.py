"""What the games' screens share: the frontend classes, the play session, and common scenes."""
