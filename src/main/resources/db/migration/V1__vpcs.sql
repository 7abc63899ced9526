CREATE EXTENSION IF NOT EXISTS btree_gist;

-- Audit trail

CREATE TABLE audit_entry (
  seq            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  at             timestamptz NOT NULL DEFAULT clock_timestamp(),
  actor          text NOT NULL,
  on_behalf_of   text,
  action         text NOT NULL,
  outcome        text NOT NULL,
  tenant         text,
  resource_id    text,
  operation_id   uuid,
  detail         text NOT NULL,
  correlation_id text NOT NULL
);
CREATE INDEX ON audit_entry (tenant, seq);
CREATE INDEX ON audit_entry (resource_id);
CREATE INDEX ON audit_entry (operation_id);
CREATE INDEX ON audit_entry (correlation_id);

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_entry
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- Tenants

CREATE TABLE tenant (
  seq        bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  name       text PRIMARY KEY,
  quotas     jsonb NOT NULL,
  labels     jsonb NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX ON tenant (lower(name));

CREATE TABLE project (
  seq        bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  tenant     text NOT NULL REFERENCES tenant,
  name       text NOT NULL,
  quotas     jsonb NOT NULL,
  labels     jsonb NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (tenant, name)
);
CREATE UNIQUE INDEX ON project (tenant, lower(name));

-- Pools: one row a value, so the key allows one owner. A value chosen outside every pool has no pool.

CREATE TABLE pool_entry (
  space    text NOT NULL,
  value    bigint NOT NULL,
  pool     text,
  state    text NOT NULL DEFAULT 'FREE' CHECK (state IN ('FREE', 'USED', 'QUARANTINED')),
  owner    uuid,
  freed_at timestamptz NOT NULL DEFAULT '-infinity',
  PRIMARY KEY (space, value),
  CHECK ((state = 'FREE') = (owner IS NULL))
);
CREATE INDEX ON pool_entry (pool, freed_at, value) WHERE state = 'FREE';
CREATE INDEX ON pool_entry (owner) WHERE owner IS NOT NULL;

-- Operations

CREATE TABLE operation (
  seq                 bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id                  uuid PRIMARY KEY,
  kind                text NOT NULL,
  resource_id         uuid NOT NULL,
  parent_id           uuid REFERENCES operation,
  tenant              text NOT NULL,
  project             text NOT NULL,
  requested_by        text NOT NULL,
  on_behalf_of        text,
  correlation_id      text NOT NULL,
  idempotency_key     text UNIQUE,
  request_digest      text,
  process_instance_id text,
  process_definition  text,
  resume_at           text,
  awaiting_approval   boolean NOT NULL DEFAULT false,
  cancelled           boolean NOT NULL DEFAULT false,
  refusal             text,
  shortfall           text,
  incident            text,
  created_at          timestamptz NOT NULL DEFAULT now(),
  ended_at            timestamptz,
  state               text NOT NULL GENERATED ALWAYS AS (CASE
    WHEN ended_at IS NOT NULL AND coalesce(refusal, shortfall) IS NOT NULL THEN 'FAILED'
    WHEN ended_at IS NOT NULL AND cancelled THEN 'CANCELLED'
    WHEN ended_at IS NOT NULL THEN 'SUCCEEDED'
    WHEN incident IS NOT NULL THEN 'BLOCKED'
    WHEN awaiting_approval THEN 'WAITING_FOR_APPROVAL'
    ELSE 'RUNNING' END) STORED
);
CREATE INDEX ON operation (tenant, seq);
CREATE INDEX ON operation (resource_id);
CREATE INDEX ON operation (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX ON operation (seq) WHERE ended_at IS NULL;

CREATE TABLE operation_step (
  seq          bigint GENERATED ALWAYS AS IDENTITY,
  operation_id uuid NOT NULL REFERENCES operation,
  activity     text NOT NULL,
  name         text NOT NULL,
  tenant_label text,
  state        text NOT NULL DEFAULT 'RUNNING',
  started_at   timestamptz NOT NULL DEFAULT clock_timestamp(),
  ended_at     timestamptz,
  PRIMARY KEY (operation_id, seq)
);

-- Sync

CREATE TABLE sync_target (
  name    text PRIMARY KEY,
  running boolean NOT NULL DEFAULT false
);

CREATE TABLE writer_lease (
  target       text PRIMARY KEY,
  token        uuid,
  expires_at   timestamptz NOT NULL DEFAULT '-infinity',
  unsure_until timestamptz NOT NULL DEFAULT '-infinity'
);

CREATE TABLE sync_request (
  generation     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  target         text NOT NULL REFERENCES sync_target,
  subject        uuid NOT NULL,
  removal        boolean NOT NULL,
  operation_id   uuid NOT NULL,
  waiter         text NOT NULL UNIQUE,
  correlation_id text NOT NULL,
  phase          text NOT NULL DEFAULT 'QUEUED'
    CHECK (phase IN ('QUEUED', 'APPLIED', 'DONE', 'REFUSED', 'FAULTED', 'BLOCKED')),
  written        text[] NOT NULL DEFAULT '{}',
  faults         integer NOT NULL DEFAULT 0,
  last_seen      text NOT NULL DEFAULT 'no pass has reached the device',
  not_before     timestamptz NOT NULL DEFAULT '-infinity',
  queued_at      timestamptz NOT NULL DEFAULT now(),
  applied_at     timestamptz,
  patience       interval,
  deadline       timestamptz NOT NULL
);
CREATE INDEX ON sync_request (target, phase);
CREATE INDEX ON sync_request (operation_id);

CREATE TABLE job_worker (
  lock_owner  text PRIMARY KEY,
  alive_until timestamptz NOT NULL
);

-- VPCs

CREATE TABLE precreated_network (
  seq        bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id         uuid PRIMARY KEY,
  reference  text NOT NULL UNIQUE,
  vrf        text NOT NULL UNIQUE,
  status     text NOT NULL,
  perimeter  text NOT NULL,
  backing    jsonb NOT NULL,
  segments   jsonb NOT NULL,
  labels     jsonb NOT NULL,
  checked_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE vpc (
  seq        bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id         uuid PRIMARY KEY,
  tenant     text NOT NULL,
  project    text NOT NULL,
  name       text NOT NULL,
  labels     jsonb NOT NULL,
  status     text NOT NULL,
  stage      text NOT NULL,
  vrf        text NOT NULL UNIQUE,
  backing    jsonb NOT NULL,
  reference  text UNIQUE REFERENCES precreated_network (reference),
  holds_ids  boolean NOT NULL DEFAULT true,
  created_at timestamptz NOT NULL DEFAULT now(),
  FOREIGN KEY (tenant, project) REFERENCES project
);
CREATE UNIQUE INDEX ON vpc (tenant, project, lower(name)) WHERE holds_ids;
CREATE INDEX ON vpc (tenant, seq);

CREATE TABLE subnet (
  seq        bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id         uuid PRIMARY KEY,
  vpc_id     uuid NOT NULL REFERENCES vpc ON DELETE CASCADE,
  created_by uuid NOT NULL,
  name       text NOT NULL,
  labels     jsonb NOT NULL,
  cidr       cidr NOT NULL,
  gateway    inet NOT NULL CHECK (gateway << cidr),
  purpose    text NOT NULL,
  status     text NOT NULL,
  stage      text NOT NULL,
  perimeter  text NOT NULL,
  acl        jsonb,
  next_acl   jsonb,
  segment    text NOT NULL,
  vlan       integer NOT NULL,
  vni        integer NOT NULL,
  holds_ids  boolean NOT NULL DEFAULT true,
  created_at timestamptz NOT NULL DEFAULT now(),
  EXCLUDE USING gist (vpc_id WITH =, cidr inet_ops WITH &&) WHERE (holds_ids)
);
CREATE UNIQUE INDEX ON subnet (vpc_id, lower(name)) WHERE holds_ids;
CREATE UNIQUE INDEX ON subnet (segment) WHERE holds_ids;
CREATE INDEX ON subnet (vpc_id);

CREATE TABLE address (
  seq        bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id         uuid PRIMARY KEY,
  subnet_id  uuid NOT NULL REFERENCES subnet,
  address    inet NOT NULL,
  holder     uuid,
  name       text NOT NULL,
  labels     jsonb NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  UNIQUE (subnet_id, address)
);
CREATE INDEX ON address (holder) WHERE holder IS NOT NULL;

-- Perimeter. An approval outlives its VPC, so it has no key to it.

CREATE TABLE approval (
  seq          bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id           uuid PRIMARY KEY,
  operation_id uuid NOT NULL REFERENCES operation,
  vpc_id       uuid NOT NULL,
  tenant       text NOT NULL,
  kind         text NOT NULL,
  state        text NOT NULL DEFAULT 'PENDING',
  subnet_ids   text[] NOT NULL,
  sheet        jsonb NOT NULL,
  requested_by text NOT NULL,
  on_behalf_of text,
  task_id      text,
  decided_by   text,
  decided_at   timestamptz,
  rules_hash   text,
  comment      text,
  escalated_at timestamptz,
  created_at   timestamptz NOT NULL DEFAULT now(),
  CHECK ((state IN ('APPROVED', 'REJECTED')) = (decided_by IS NOT NULL AND rules_hash IS NOT NULL))
);
CREATE UNIQUE INDEX ON approval (operation_id) WHERE state = 'PENDING';
CREATE INDEX ON approval (operation_id, seq);
CREATE INDEX ON approval (vpc_id) WHERE state = 'PENDING';
CREATE INDEX ON approval (state, seq);

-- What an admin has attested to be on the firewall: a subnet's rule or, with no subnet, the hand-off itself.
-- The keys keep a VPC or a subnet, and so its IDs, from going while its rules stand.
CREATE TABLE firewall_entry (
  vpc_id      uuid NOT NULL REFERENCES vpc,
  subnet_id   uuid UNIQUE REFERENCES subnet,
  approval_id uuid NOT NULL REFERENCES approval
);
CREATE UNIQUE INDEX ON firewall_entry (vpc_id) WHERE subnet_id IS NULL;
CREATE INDEX ON firewall_entry (vpc_id);
