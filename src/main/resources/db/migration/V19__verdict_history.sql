-- One row for each run of readings that found the same. A tenant's verdict follows from the causes that concern it.
CREATE TABLE verdict_period (
  began_at     timestamptz PRIMARY KEY,
  last_read_at timestamptz NOT NULL,
  ends_at      timestamptz NOT NULL,
  causes       jsonb NOT NULL,
  CHECK (began_at <= last_read_at AND last_read_at <= ends_at)
);
CREATE INDEX ON verdict_period (ends_at);
