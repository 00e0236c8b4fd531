# nginx, two APIs, bot workers and a Redis that syncs every write. See docs/deploy.md.
x-logging: &logging # Docker keeps logs without limit by default.
  driver: json-file
  options: {max-size: 20m, max-file: "5"}

x-projectl: &projectl
  image: projectl
  pull_policy: never # api1 builds it for all three.
  logging: *logging
  environment:
    PROJECTL_REDIS_URL: "redis://:${REDIS_PASSWORD:?Set REDIS_PASSWORD to letters and digits}@redis:6379/0"
    PROJECTL_TRUSTED_PROXIES: "1"
  depends_on:
    redis:
      condition: service_healthy
  init: true
  restart: unless-stopped
  stop_grace_period: 15s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]

services:
  nginx:
    image: nginx:1.28-alpine
    ports: ["${HTTP_PORT:-80}:80"]
    volumes:
      - ./nginx/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./nginx/upstream.compose.conf:/etc/nginx/upstream.conf:ro
    depends_on: [api1, api2]
    logging: *logging
    restart: unless-stopped

  # The addresses are fixed, so that nginx finds an API again after its container is replaced.
  api1:
    <<: *projectl
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: [serve, --bot-workers, "0"]
    networks:
      default:
        ipv4_address: 172.28.76.11

  api2:
    <<: *projectl
    command: [serve, --bot-workers, "0"]
    networks:
      default:
        ipv4_address: 172.28.76.12

  worker:
    <<: *projectl
    command: [worker, --bot-workers, "2"]
    healthcheck:
      disable: true # It has no port, and restarts its own children.

  redis:
    image: redis:7.4-alpine
    command: [redis-server, /etc/redis.conf, --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: "${REDIS_PASSWORD}"
    volumes:
      - ./redis.conf:/etc/redis.conf:ro
      - games:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      start_period: 5m
    logging: *logging
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.28.76.0/24
          ip_range: 172.28.76.128/25

volumes:
  games:
