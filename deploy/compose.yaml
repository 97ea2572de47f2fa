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
      # So that the server is private from its first moment. The console can't change what is set here.
      FAIRDEAL_REGISTRATION: invitation
      FAIRDEAL_PUBLIC_BOARDS: "false"
      # The server publishes no port, so its only peer on these networks is Caddy.
      FAIRDEAL_TRUSTED_PROXIES: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
    volumes:
      - data:/data
      - backups:/backups

  caddy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN} --to server:8765
    ports:
      - 80:80
      - 443:443
    volumes:
      - certificates:/data

volumes:
  data:
  backups:
  certificates:
