# What banks push: status reports, debits and returns. As in intake.yaml, the hub acknowledges only what the ledger holds.

- route:
    id: reports-kafka
    description: Takes reports from Kafka, a poll at a time
    routeConfigurationId: pass-on
    from:
      uri: "kafka:{{corridor.prefix}}.reports"
      parameters:
        groupId: "{{corridor.prefix}}.reports"
        maxPollRecords: 1000
        pollTimeoutMs: 500
        batchingIntervalMs: 0   # a poll is passed on at once
      steps:
        - split:
            simple: "${body}"
            onPrepare: "#openMessage"   # below, the body is one record's bytes
            steps:
              - to: direct:report-or-dead-letter

- route:
    id: reports-queue
    description: Takes reports from the JMS queue
    routeConfigurationId: pass-on
    from:
      uri: "jms:queue:{{corridor.prefix}}.reports"
      steps:
        - bean: {ref: replyCorrelator, method: match}   # it may be the answer to a send or a query that is waiting
        - to: direct:report-or-dead-letter

- route:
    id: report-or-dead-letter
    description: Puts a queued report before its payment, or keeps it as a dead letter
    routeConfigurationId: dead-letter
    from:
      uri: direct:report-or-dead-letter
      steps:
        - bean: {ref: reportProcessor, method: store}
