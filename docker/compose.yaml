name: nim

services:
  server:
    image: nim
    pull_policy: build
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "7777:7777"
    environment:
      # Taken from your shell, if it is set there. Every flag has such a variable.
      - NIM_PUBLIC_URL
    volumes:
      - data:/data
    restart: unless-stopped

volumes:
  data:
