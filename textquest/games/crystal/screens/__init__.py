"""How Crystal looks, and its menus."""
