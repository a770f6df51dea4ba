"""Games that several players share, such as a party in Quest Creator."""
