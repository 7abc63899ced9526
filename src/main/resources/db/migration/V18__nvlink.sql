-- The GPUs that Weft last saw in each node's tray. The key stops two nodes from claiming one GPU.
CREATE TABLE nvlink_gpu (
  uid        bigint PRIMARY KEY,
  node       text NOT NULL REFERENCES node ON DELETE CASCADE,
  -- The node's domain and tray when the GPU was seen. The row says nothing once the inventory has others.
  tray       text NOT NULL,
  -- Set when the node's maintenance ends, since its tray may have been replaced.
  may_change boolean NOT NULL DEFAULT false
);
CREATE INDEX ON nvlink_gpu (node);

-- A partition that was made by hand, and that a tenant took over with its adopted servers.
CREATE TABLE nvlink_adopted_partition (
  domain       text NOT NULL,
  tenant       text NOT NULL REFERENCES tenant ON DELETE CASCADE,
  partition_id integer NOT NULL,
  name         text NOT NULL,
  PRIMARY KEY (domain, tenant),
  UNIQUE (domain, partition_id, name)
);

CREATE INDEX ON node ((hardware ->> 'nvlinkDomain'));
