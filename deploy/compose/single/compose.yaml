# One gamed behind nginx, with TLS. It needs the image that gamed's Dockerfile builds, and
# fullchain.pem and privkey.pem in tls/. docs/containers.md has the steps.

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging: { driver: local } # Docker's default lets a log grow for ever.

services:
  gamed:
    <<: *service
    image: gamed
    pull_policy: never
    read_only: true
    cap_drop: [ALL]
    tmpfs: [/tmp]
    stop_grace_period: 30s
    volumes:
      - ./settings:/etc/gamed:ro
      - data:/var/lib/gamed
      - backups:/var/backups/gamed
    networks:
      site: { ipv4_address: 10.213.0.11 }

  proxy:
    <<: *service
    image: nginx:1.30
    stop_signal: SIGTERM # At the image's own SIGQUIT it would wait for every WebSocket.
    # IPv4 alone, since Docker would give all who come by IPv6 the same address.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443"]
    volumes:
      - ./nginx:/etc/nginx:ro
      - ./tls:/etc/tls:ro
      - ./acme:/srv/acme:ro
    networks:
      outside: {}
      site: { ipv4_address: 10.213.0.2 }

networks:
  outside: {}
  # nginx.conf and gamed.toml name these addresses too.
  site:
    internal: true
    ipam:
      config:
        - { subnet: 10.213.0.0/24, gateway: 10.213.0.1, ip_range: 10.213.0.128/25 }

volumes:
  data: { name: gamed-data }
  backups: { name: gamed-backups }
