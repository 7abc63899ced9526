ALTER TABLE cluster ADD job_isolation boolean NOT NULL DEFAULT false;

-- One run of a scheduler's job. An ended one is kept for a day, which is how a start that arrives late is known,
-- and so may outlive its cluster.
CREATE TABLE job (
  seq          bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id           uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  cluster_id   uuid NOT NULL,
  tenant       text NOT NULL,
  project      text NOT NULL,
  job_id       text NOT NULL,
  run          text,
  nodes        text[] NOT NULL,
  status       text NOT NULL,
  segmented    boolean NOT NULL DEFAULT false,
  tag          integer UNIQUE,
  operation_id uuid,
  started_at   timestamptz NOT NULL DEFAULT clock_timestamp(),
  ended_at     timestamptz
);
CREATE UNIQUE INDEX ON job (cluster_id, job_id) WHERE ended_at IS NULL;
CREATE INDEX ON job (cluster_id, job_id, seq);
CREATE INDEX ON job (ended_at);

CREATE SEQUENCE job_tag MINVALUE 16 MAXVALUE 65535 CYCLE;

-- A segmented job's row is exclusive until the job ends, and stays until its ports have been read back.
CREATE TABLE job_node (
  job         uuid NOT NULL REFERENCES job ON DELETE CASCADE,
  instance_id uuid NOT NULL REFERENCES instance ON DELETE CASCADE,
  exclusive   boolean NOT NULL,
  PRIMARY KEY (job, instance_id)
);
CREATE UNIQUE INDEX ON job_node (instance_id) WHERE exclusive;
CREATE INDEX ON job_node (instance_id);
