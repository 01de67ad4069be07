"""docker-compose.yml's services as local processes, and what happens when they die."""
