"""The editor of Crystal's levels."""
