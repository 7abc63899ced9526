-- Configuration that Weft does not understand, and for which an admin vouches. The audit trail keeps those that have ended.
CREATE TABLE acceptance (
  id          uuid PRIMARY KEY,
  seq         bigserial UNIQUE,
  digest      text NOT NULL,
  system      text NOT NULL,
  devices     text[] NOT NULL CHECK (cardinality(devices) > 0),
  path        text NOT NULL,
  content     jsonb NOT NULL,
  reason      text NOT NULL,
  accepted_by text NOT NULL,
  accepted_at timestamptz NOT NULL DEFAULT clock_timestamp()
);
