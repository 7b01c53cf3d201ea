# Batches, the sources that take them over HTTP, and imports. POST /api/batches is in api.yaml.

- rest:
    path: /api
    post:
      - {path: "/sources/{name}", to: "direct:api-submit-to-source"}
      - {path: /imports, to: "direct:api-import"}
    get:
      - {path: /batches, to: "direct:api-list-batches"}
      - {path: "/batches/{id}", to: "direct:api-show-batch"}
      - {path: "/batches/{id}/items", to: "direct:api-list-batch-items"}
      - {path: "/batches/{id}/pain.002", to: "direct:api-batch-pain002"}

- route:
    id: api-submit-to-source
    description: Hands a request to the route of the source that it names
    routeConfigurationId: problem
    from:
      uri: direct:api-submit-to-source
      steps:
        - bean: {ref: batchesApi, method: callSource}

- route:
    id: api-import
    description: Takes the keys and UETRs that an earlier system has paid
    routeConfigurationId: problem
    from:
      uri: direct:api-import
      steps:
        - bean: {ref: importsApi, method: submit}

- route:
    id: api-list-batches
    description: Lists batches
    routeConfigurationId: problem
    from:
      uri: direct:api-list-batches
      steps:
        - bean: {ref: batchesApi, method: list}

- route:
    id: api-show-batch
    description: Shows a batch, with its counts and totals
    routeConfigurationId: problem
    from:
      uri: direct:api-show-batch
      steps:
        - bean: {ref: batchesApi, method: show}

- route:
    id: api-list-batch-items
    description: Lists what became of a batch's records
    routeConfigurationId: problem
    from:
      uri: direct:api-list-batch-items
      steps:
        - bean: {ref: batchesApi, method: items}

- route:
    id: api-batch-pain002
    description: Writes the pain.002 for a batch that was a pain.001
    routeConfigurationId: problem
    from:
      uri: direct:api-batch-pain002
      steps:
        - bean: {ref: batchesApi, method: pain002}

- route:
    id: batches-read
    description: Reads the batches that were answered with 202
    routeConfigurationId: next-tick
    from:
      uri: timer:batches-read
      parameters: {period: 1000}
      steps:
        - bean: {ref: batchIntake, method: readStored}

- route:
    id: batches-renew
    description: Tells other nodes that this one is still reading its batches, and looks for files that have grown
    routeConfigurationId: next-tick
    from:
      uri: timer:batches-renew
      parameters: {period: 5000}
      steps:
        - bean: {ref: batchIntake, method: renew}
        - bean: {ref: inbox, method: retakeGrown}
