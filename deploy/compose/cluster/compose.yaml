# Two nodes of gamed behind nginx, with TLS, PostgreSQL and Valkey. It needs the image that gamed's
# Dockerfile builds, fullchain.pem and privkey.pem in tls/, and two passwords in .env.
# docs/containers.md has the steps.

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging: { driver: local } # Docker's default lets a log grow for ever.

x-node: &node
  <<: *service
  image: gamed
  pull_policy: never
  read_only: true
  cap_drop: [ALL]
  tmpfs: [/tmp]
  stop_grace_period: 30s # A node has 25 s to hand its rooms over.
  depends_on:
    postgres: { condition: service_healthy }
    valkey: { condition: service_healthy }

x-servers: &servers
  GAMED_DATABASE: postgresql://gamed:${POSTGRES_PASSWORD:?put one in .env}@postgres:5432/gamed
  GAMED_BUS: valkey://gamed:${VALKEY_PASSWORD:?put one in .env}@valkey:6379

services:
  node-a:
    <<: *node
    environment: { <<: *servers, GAMED_NODE: a }
    volumes:
      - ./settings:/etc/gamed:ro
      - node-a:/var/lib/gamed
      - backups:/var/backups/gamed
    networks:
      servers: {}
      site: { ipv4_address: 10.213.1.11 }

  node-b:
    <<: *node
    environment: { <<: *servers, GAMED_NODE: b }
    volumes:
      - ./settings:/etc/gamed:ro
      - node-b:/var/lib/gamed
      - backups:/var/backups/gamed
    networks:
      servers: {}
      site: { ipv4_address: 10.213.1.12 }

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
      site: { ipv4_address: 10.213.1.2 }

  postgres:
    <<: *service
    image: postgres:18
    # An error's details would quote a row, which may hold a private room's key.
    command: [postgres, --log_error_verbosity=terse]
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put one in .env}
    shm_size: 256m
    stop_grace_period: 1m
    healthcheck:
      # By TCP, since its socket answers while the database is still being made.
      test: [CMD, pg_isready, --host=127.0.0.1, --port=5432, --username=gamed]
      interval: 5s
      start_period: 2m
    volumes:
      - ./postgres:/docker-entrypoint-initdb.d:ro
      - postgres:/var/lib/postgresql
    networks: [servers]

  valkey:
    <<: *service
    image: valkey/valkey:9.1
    # It stores nothing, and has one user, who may only pass messages.
    command: >-
      valkey-server --save "" --user default off
      --user gamed on ">${VALKEY_PASSWORD:?put one in .env}" resetchannels "&gamed*"
      +publish +subscribe +unsubscribe +ping "+client|reply"
    environment:
      REDISCLI_AUTH: ${VALKEY_PASSWORD:?put one in .env}
    healthcheck:
      test: [CMD, valkey-cli, -e, -p, "6379", --user, gamed, ping]
      interval: 5s
    networks: [servers]

networks:
  outside: {}
  servers: { internal: true }
  # nginx.conf and gamed.toml name these addresses too.
  site:
    internal: true
    ipam:
      config:
        - { subnet: 10.213.1.0/24, gateway: 10.213.1.1, ip_range: 10.213.1.128/25 }

volumes:
  node-a: { name: gamed-node-a }
  node-b: { name: gamed-node-b }
  postgres: { name: gamed-postgres }
  backups: { name: gamed-backups }
