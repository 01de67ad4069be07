# Compose has no conditions, so the proxy of docker-compose.yml extends one of these by name.
services:
  ports:
    ports:
      - ${DARA_PORT:-8000}:8000
  ports-public:
    ports:
      - ${DARA_PORT:-8000}:8000
      - "80:80"
      - "443:443"
