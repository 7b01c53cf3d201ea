# Two hubs, their servers, a sandbox bank, and monitoring:
#   docker/make-secrets && docker compose -f docker/compose.yaml up --build
# No secret has a default. Only what asks for one is published, and only on loopback.
name: corridor

x-image: &image
  image: corridor
  build: {context: .., dockerfile: docker/Dockerfile}
  read_only: true
  tmpfs: ["/tmp:exec"]   # Kafka's codecs unpack their libraries there
  cap_drop: [ALL]
  restart: unless-stopped

x-hub: &hub
  <<: *image
  # A bank's timeout and a margin, so that sends under way can finish.
  stop_grace_period: 60s
  volumes:
    - ./hub:/corridor:ro
  environment:
    DATABASE_PASSWORD: ${DATABASE_PASSWORD:?run docker/make-secrets}
    ARTEMIS_PASSWORD: ${ARTEMIS_PASSWORD:?run docker/make-secrets}
    CORE_TOKEN: ${CORE_TOKEN:?run docker/make-secrets}
    METRICS_TOKEN: ${METRICS_TOKEN:?run docker/make-secrets}
    ENGINEER_TOKEN: ${ENGINEER_TOKEN:?run docker/make-secrets}
    ENGINEER_PASSWORD: ${ENGINEER_PASSWORD:?run docker/make-secrets}
    DESK_PASSWORD: ${DESK_PASSWORD:?run docker/make-secrets}
    SUPERVISOR_PASSWORD: ${SUPERVISOR_PASSWORD:?run docker/make-secrets}
  depends_on:
    postgres: {condition: service_healthy}
    kafka: {condition: service_healthy}
    artemis: {condition: service_healthy}
  healthcheck:
    # The image has bash, and need not have an HTTP client.
    test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/8080 && printf 'GET /actuator/health/readiness HTTP/1.0\\r\\n\\r\\n' >&3 && head -1 <&3 | grep -q ' 200'"]
    interval: 10s
    start_period: 2m

services:
  hub-1:
    <<: *hub
    ports: ["127.0.0.1:8080:8080"]
  hub-2:
    <<: *hub
    ports: ["127.0.0.1:8081:8080"]

  sandbox:
    <<: *image
    command: [sandbox, --host, 0.0.0.0]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: corridor
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?run docker/make-secrets}
    volumes: ["ledger:/var/lib/postgresql/data"]
    healthcheck: {test: [CMD, pg_isready, --host, 127.0.0.1, --username, corridor], interval: 5s, start_period: 1m}

  kafka:
    image: apache/kafka:4.1.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      # One broker has no replica to trust, so it writes through to its disk.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck: {test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, "kafka:9092"], interval: 15s, start_period: 1m}

  artemis:
    image: apache/activemq-artemis:2.44.0
    restart: unless-stopped
    environment:
      ARTEMIS_USER: corridor
      ARTEMIS_PASSWORD: ${ARTEMIS_PASSWORD:?run docker/make-secrets}
    ports: ["127.0.0.1:61616:61616"]
    volumes: ["artemis:/var/lib/artemis-instance"]
    healthcheck: {test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/61616"], interval: 5s, start_period: 1m}

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    volumes: ["./prometheus:/etc/prometheus:ro", "prometheus:/prometheus"]
    secrets: [metrics-token]

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run docker/make-secrets}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /var/lib/dashboards/corridor.json
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/corridor.yaml:ro
      - ./grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/corridor.yaml:ro
      - ./grafana/corridor.json:/var/lib/dashboards/corridor.json:ro

secrets:
  metrics-token: {environment: METRICS_TOKEN}

volumes: {ledger: {}, kafka: {}, artemis: {}, prometheus: {}}
