"""The load benchmark, `make load`, and the crowd of players that the chaos run shares."""
