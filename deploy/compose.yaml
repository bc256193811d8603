# docker compose -f deploy/compose.yaml up -d --build
name: earshot

services:
  earshot:
    build: ..
    image: earshot
    container_name: earshot
    # The first start copies the town into the volume, so that builders have files to edit.
    entrypoint: ["sh", "-ec", "test -d world || earshot init --town .; exec earshot serve"]
    # Signal it with `docker exec`, since Docker takes any `docker kill` for a stop and no longer starts it at boot.
    restart: unless-stopped
    ports:
      - "4000:4000"
      # The browser client carries passwords, so give it TLS or a proxy before opening it to the network.
      - "127.0.0.1:4080:4080"
    volumes:
      - data:/data
      # This holds world/ and config/.
      - game:/earshot
    ulimits:
      nofile: 65536
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

# Named in full, so that a game begun with `docker run` is found here too.
volumes:
  data:
    name: earshot-data
  game:
    name: earshot-game
