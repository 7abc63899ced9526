-- No keys to the VPCs: a request that has not been consented to must not keep another tenant's VPC from going.
CREATE TABLE peering (
  seq          bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id           uuid PRIMARY KEY,
  vpc_id       uuid NOT NULL,
  tenant       text NOT NULL,
  project      text NOT NULL,
  peer_vpc_id  uuid NOT NULL CHECK (peer_vpc_id <> vpc_id),
  peer_tenant  text NOT NULL,
  peer_project text NOT NULL,
  status       text NOT NULL,
  stage        text NOT NULL DEFAULT 'ABSENT',
  created_by   uuid NOT NULL,
  created_at   timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX ON peering (least(vpc_id, peer_vpc_id), greatest(vpc_id, peer_vpc_id)) WHERE status <> 'FAILED';
CREATE INDEX ON peering (vpc_id);
CREATE INDEX ON peering (peer_vpc_id);

-- Each peering, once as each of its sides sees it.
CREATE VIEW peering_side AS
  SELECT id, vpc_id, tenant, project, peer_vpc_id AS other_id, status, stage FROM peering
  UNION ALL
  SELECT id, peer_vpc_id, peer_tenant, peer_project, vpc_id, status, stage FROM peering;

-- The peerings that may have something on the fabric.
CREATE VIEW peer AS SELECT * FROM peering_side WHERE status IN ('PROVISIONING', 'ACTIVE', 'DELETING');

CREATE TABLE border (
  vpc_id      uuid PRIMARY KEY REFERENCES vpc ON DELETE CASCADE,
  policy      jsonb NOT NULL,
  next_policy jsonb,
  wants_next  boolean NOT NULL DEFAULT false
);

-- What the circuits of both policies hold.
CREATE TABLE circuit (
  port   text NOT NULL,
  vlan   integer NOT NULL,
  vpc_id uuid NOT NULL REFERENCES border ON DELETE CASCADE,
  ranges cidr[] NOT NULL,
  PRIMARY KEY (port, vlan)
);
CREATE INDEX ON circuit (vpc_id);

-- Every range that means something inside a VPC. Only subnets are leaked to its peers.
CREATE VIEW vpc_range AS
  SELECT vpc_id, cidr, 'SUBNET' AS kind, 'subnet ' || name AS label FROM subnet WHERE holds_ids
  UNION ALL
  SELECT vpc_id, cidr, 'CLAIM', purpose FROM range_claim
  UNION ALL
  SELECT vpc_id, unnest(ranges), 'PREMISES', 'a range of the premises' FROM circuit;
