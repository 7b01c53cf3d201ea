# Both hubs read this file. The secrets come from docker/.env, through the compose file.
corridor:
  kafka: {bootstrap-servers: "${KAFKA_ADDRESS:kafka:9092}"}
  artemis: {url: "tcp://${ARTEMIS_ADDRESS:artemis:61616}", user: corridor, password: "${ARTEMIS_PASSWORD}"}
  database: {url: "jdbc:postgresql://${DATABASE_ADDRESS:postgres:5432}/corridor", user: corridor, password: "${DATABASE_PASSWORD}"}
  bank: {name: Meridian Bank, bic: MRDNGB2L}
  users:
    - {name: core, roles: [submitter], token: "${CORE_TOKEN}"}
    - {name: prometheus, roles: [viewer], token: "${METRICS_TOKEN}"}
    - {name: engineer, roles: [admin], token: "${ENGINEER_TOKEN}", password: "${ENGINEER_PASSWORD}"}
    - {name: night-desk, roles: [operator], password: "${DESK_PASSWORD}"}
    - {name: supervisor, roles: [approver], password: "${SUPERVISOR_PASSWORD}"}
  correspondents:
    northgate:
      bic: NRTHUS33
      currencies: [USD]
      send: "${BANK_URL:http://sandbox:9090}/payments"
      status: "${BANK_URL:http://sandbox:9090}/payments/{uetr}"
      debits: "${BANK_URL:http://sandbox:9090}/debits?uetr={uetr}"
      timeout: 30s
      in-flight-window: 60s
      retry: {max-attempts: 3, max-elapsed: 10m, delay: 1m, multiplier: 2}
