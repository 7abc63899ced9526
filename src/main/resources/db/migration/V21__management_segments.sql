-- A tenant's management segments. One keeps its IDs for as long as any instance refers to it.

CREATE TABLE management_segment (
  seq         bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id          uuid PRIMARY KEY,
  tenant      text NOT NULL REFERENCES tenant,
  vrf         text NOT NULL,
  segment     text NOT NULL UNIQUE,
  vlan        integer NOT NULL UNIQUE,
  vni         integer NOT NULL UNIQUE,
  subnet      cidr NOT NULL UNIQUE,
  -- A server that Weft no longer manages may still be in it.
  left_in_use boolean NOT NULL DEFAULT false,
  UNIQUE (id, tenant)
);
CREATE INDEX ON management_segment (tenant);

-- An instance without a segment is on the provider's shared management network. The key includes the tenant, so that no
-- server can be in another tenant's segment.
ALTER TABLE instance
  ADD management_segment uuid,
  ADD was_connected boolean NOT NULL DEFAULT false,
  ADD FOREIGN KEY (management_segment, tenant) REFERENCES management_segment (id, tenant);
CREATE INDEX ON instance (management_segment);
CREATE UNIQUE INDEX ON instance (management_segment, management_address) WHERE vpc_id IS NOT NULL;
