spring:
  application.name: weft
  main.banner-mode: "off"
  datasource:
    url: ${weft.database.url}
    username: ${weft.database.username:weft}
    password: ${weft.database.password:}
    hikari:
      # A running sync holds two connections, and each job, wake-up and request one.
      maximum-pool-size: 40
      # The engine's tables go to the first schema, and Weft's are found in the second.
      connection-init-sql: SET search_path TO public, weft
  flyway.default-schema: weft
  jackson.default-property-inclusion: non_null
  mvc:
    async.request-timeout: 6m
    formcontent.filter.enabled: false
  servlet.multipart.enabled: false
  task:
    # The engine brings an executor of its own, which replies must not share.
    execution.mode: force
    scheduling.pool.size: 3

server:
  servlet.session.cookie.same-site: lax

camunda.bpm:
  auto-deployment-enabled: false
  history-level: activity
  authorization.enabled: true
  metrics.enabled: false
  webapp:
    auth.cache.ttl-enabled: false
  job-execution:
    # One for each target's sync, so that a slow device holds up no other, and some for timers.
    core-pool-size: 10
    max-pool-size: 10
    # Timers fire no more often than the executor looks for them.
    wait-time-in-millis: 200
    max-wait: 200
  generic-properties.properties:
    failedJobRetryTimeCycle: PT1S,PT5S,PT30S
    defaultUserPermissionNameForTask: TASK_WORK
    historyCleanupBatchWindowStartTime: "02:00"
    historyCleanupBatchWindowEndTime: "05:00"

springdoc:
  paths-to-match: /api/**
  default-produces-media-type: application/json
  override-with-generic-response: false
  swagger-ui:
    disable-swagger-default-url: true
    tags-sorter: alpha

logging:
  pattern.correlation: "%replace([%X{correlationId}] ){'\\[\\] ', ''}"
  level:
    root: warn
    dev.weft: info
    org.springframework.boot.web.embedded.tomcat.TomcatWebServer: info
    # Weft words a failure to start itself.
    org.springframework.boot.SpringApplication: "off"
    org.springframework.boot.diagnostics: "off"
    org.springframework.boot.web.servlet.context: error
    org.springdoc: error
