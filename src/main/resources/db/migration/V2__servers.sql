-- Inventory. A node has one holder column, and so one tenant; its ports and GUIDs belong to no other node.

CREATE TABLE node (
  seq           bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  name          text PRIMARY KEY,
  hardware      jsonb NOT NULL,
  retired_guids text[] NOT NULL DEFAULT '{}',
  maintenance   text,
  holder        uuid UNIQUE,
  tenant        text REFERENCES tenant,
  quarantined   boolean NOT NULL DEFAULT false,
  failed_at     timestamptz,
  state         text NOT NULL GENERATED ALWAYS AS (CASE
    WHEN quarantined THEN 'QUARANTINED'
    WHEN holder IS NOT NULL THEN 'ALLOCATED'
    WHEN maintenance IS NOT NULL THEN 'MAINTENANCE'
    ELSE 'AVAILABLE' END) STORED,
  CHECK ((holder IS NULL) = (tenant IS NULL))
);
CREATE UNIQUE INDEX ON node (lower(name));

CREATE TABLE node_part (
  part text PRIMARY KEY,
  node text NOT NULL REFERENCES node ON DELETE CASCADE
);
CREATE INDEX ON node_part (node);

-- InfiniBand

CREATE TABLE tenant_partition (
  id     uuid PRIMARY KEY,
  tenant text NOT NULL UNIQUE REFERENCES tenant,
  pkey   integer NOT NULL UNIQUE
);

CREATE TABLE infiniband_topology (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  source   text NOT NULL,
  read_at  timestamptz NOT NULL,
  topology jsonb NOT NULL
);

-- Instances. One keeps its key to the VPC until its ports have been read back out of it.

CREATE TABLE instance (
  seq                bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id                 uuid PRIMARY KEY,
  tenant             text NOT NULL,
  project            text NOT NULL,
  name               text NOT NULL,
  labels             jsonb NOT NULL,
  cluster_id         uuid,
  operation_id       uuid,
  status             text NOT NULL DEFAULT 'PROVISIONING',
  node               text NOT NULL,
  holds_node         boolean NOT NULL DEFAULT true,
  image              text NOT NULL,
  ssh_keys           text[] NOT NULL,
  vpc_id             uuid REFERENCES vpc,
  nics               jsonb NOT NULL,
  management_address inet NOT NULL,
  port_stage         text NOT NULL DEFAULT 'NONE',
  in_partition       boolean NOT NULL DEFAULT false,
  machine_stage      text NOT NULL DEFAULT 'UNTOUCHED',
  token_hashes       text[] NOT NULL DEFAULT '{}',
  checked_in_at      timestamptz,
  created_at         timestamptz NOT NULL DEFAULT now(),
  FOREIGN KEY (tenant, project) REFERENCES project
);
CREATE UNIQUE INDEX ON instance (node) WHERE holds_node;
CREATE UNIQUE INDEX ON instance (tenant, project, lower(name)) WHERE status <> 'FAILED' AND cluster_id IS NULL;
CREATE INDEX ON instance (tenant, seq);
CREATE INDEX ON instance (vpc_id);
CREATE INDEX ON instance (cluster_id);

-- Clusters

CREATE TABLE cluster (
  seq          bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id           uuid PRIMARY KEY,
  tenant       text NOT NULL,
  project      text NOT NULL,
  name         text NOT NULL,
  labels       jsonb NOT NULL,
  status       text NOT NULL DEFAULT 'PROVISIONING',
  node_count   integer NOT NULL,
  layout       jsonb NOT NULL,
  operation_id uuid NOT NULL,
  rounds       integer NOT NULL DEFAULT 0,
  salt         uuid NOT NULL DEFAULT gen_random_uuid(),
  created_at   timestamptz NOT NULL DEFAULT now(),
  FOREIGN KEY (tenant, project) REFERENCES project
);
CREATE UNIQUE INDEX ON cluster (tenant, project, lower(name)) WHERE status <> 'FAILED';
CREATE INDEX ON cluster (tenant, seq);

CREATE TABLE cluster_member (
  instance_id uuid PRIMARY KEY REFERENCES instance ON DELETE CASCADE,
  cluster_id  uuid NOT NULL REFERENCES cluster,
  role        text NOT NULL,
  added_by    uuid NOT NULL,
  leaving     boolean NOT NULL DEFAULT false
);
CREATE INDEX ON cluster_member (cluster_id);

CREATE TABLE range_claim (
  vpc_id  uuid NOT NULL REFERENCES vpc,
  holder  uuid NOT NULL,
  cidr    cidr NOT NULL,
  purpose text NOT NULL,
  PRIMARY KEY (holder, cidr)
);
CREATE INDEX ON range_claim (vpc_id);

-- Rail and storage ports, as routed /31s. A port is one instance's until it has been read back out of its VRF.

CREATE TABLE routed_link (
  seq         bigint GENERATED ALWAYS AS IDENTITY,
  fabric      text NOT NULL,
  port        text NOT NULL,
  instance_id uuid NOT NULL REFERENCES instance,
  vpc_id      uuid NOT NULL REFERENCES vpc,
  link        cidr NOT NULL UNIQUE,
  wanted      boolean NOT NULL DEFAULT false,
  PRIMARY KEY (fabric, port)
);
CREATE INDEX ON routed_link (instance_id);
CREATE INDEX ON routed_link (vpc_id);

-- What is known of a server's own side: the certificates made for its DMS, and what it said at its check-in.
CREATE TABLE host_facts (
  instance_id  uuid PRIMARY KEY REFERENCES instance ON DELETE CASCADE,
  nic_profile  text,
  certificates text[] NOT NULL DEFAULT '{}',
  addresses    text[] NOT NULL DEFAULT '{}'
);
