# Untested: these containers have not been run.
# A private server behind Caddy, with DOMAIN set in deploy/.env.
name: fairdeal

services:
  server:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    init: true
    restart: unless-stopped
    environment:
      FAIRDEAL_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN, such as cards.example.org}
      # The server publishes no port, so its only peer on these networks is Caddy.
      FAIRDEAL_TRUSTED_PROXIES: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
    volumes:
      - data:/data
      - backups:/backups

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./compose.Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  backups:
  certificates:
