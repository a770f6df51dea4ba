"""What the server's features share: sessions, requests, the database and who is on."""
