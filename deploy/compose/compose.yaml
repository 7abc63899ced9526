# Weft, PostgreSQL and Keycloak on one host, open on its loopback alone. Keycloak runs in its development mode.
# Run "mvn package" first, because the image is built from target/weft-server.jar.
# Put DATABASE_PASSWORD and KEYCLOAK_PASSWORD into a file named .env beside this one, and describe your site in ../site.yaml.
# Keycloak makes the clients' secrets at its first start. Copy that of the client "weft" from its Credentials tab into .env as
# WEFT_CLIENT_SECRET, and run "docker compose up" again. Until then nobody can sign in to the console.
name: weft

services:
  weft:
    build:
      context: ../../target
      dockerfile: ../deploy/Containerfile
    command: [serve, --config, /etc/weft/site.yaml, --secrets, /etc/weft/secrets, --json-logs]
    environment:
      # This connection stays inside the host.
      WEFT_DATABASE_URL: jdbc:postgresql://postgres/weft?sslmode=disable
      WEFT_DATABASE_PASSWORD: ${DATABASE_PASSWORD:?}
      WEFT_OIDC_ISSUER: http://keycloak.localhost:8180/realms/weft
      WEFT_OIDC_CLIENTSECRET: ${WEFT_CLIENT_SECRET:-}
      WEFT_OIDC_SUBJECTCLAIM: preferred_username
      # Without this or TLS, Weft would listen on the container's own loopback, which a published port does not reach.
      # Publish the port beyond the host's loopback only behind a proxy that ends TLS.
      SERVER_FORWARDHEADERSSTRATEGY: native
    volumes:
      - ../site.yaml:/etc/weft/site.yaml:ro
      # The devices' passwords, one file each, readable by the user 10001.
      - ./secrets:/etc/weft/secrets:ro
    ports: ["127.0.0.1:8080:8080"]
    depends_on:
      postgres: {condition: service_healthy}
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    stop_grace_period: 90s
    restart: unless-stopped

  postgres:
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: weft
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, weft]
      interval: 5s
      retries: 20
    restart: unless-stopped

  keycloak:
    image: quay.io/keycloak/keycloak:26.4.7
    command: [start-dev, --http-port=8180, --import-realm]
    environment:
      KC_HOSTNAME: http://keycloak.localhost:8180
      KC_BOOTSTRAP_ADMIN_USERNAME: admin
      KC_BOOTSTRAP_ADMIN_PASSWORD: ${KEYCLOAK_PASSWORD:?}
      WEFT_URL: http://localhost:8080
    volumes:
      - keycloak:/opt/keycloak/data
      - ../keycloak:/opt/keycloak/data/import:ro
    ports: ["127.0.0.1:8180:8180"]
    networks:
      # The issuer must have one name for Weft and for a browser, which takes this one for its own host.
      default: {aliases: [keycloak.localhost]}
    restart: unless-stopped

volumes:
  postgres:
  keycloak:
