-- json and not jsonb: a large blueprint is only ever written and read whole.
CREATE TABLE underlay_plan (
  seq       bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id        uuid PRIMARY KEY,
  name      text NOT NULL UNIQUE,
  revision  integer NOT NULL,
  design    json NOT NULL,
  blueprint json NOT NULL
);

CREATE TABLE underlay_deployment (
  seq          bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id           uuid PRIMARY KEY,
  plan_id      uuid NOT NULL REFERENCES underlay_plan ON DELETE CASCADE,
  revision     integer NOT NULL,
  fabric       text NOT NULL,
  operation_id uuid NOT NULL,
  at_once      integer NOT NULL,
  stage        text NOT NULL,
  wave         integer NOT NULL DEFAULT 0,
  notes        text[] NOT NULL DEFAULT '{}',
  task_id      text,
  decided_by   text,
  comment      text
);
CREATE INDEX ON underlay_deployment (plan_id);

-- What a deployment does to one switch. The difference is what was approved, and also the way back.
CREATE TABLE underlay_change (
  seq           bigint GENERATED ALWAYS AS IDENTITY,
  deployment_id uuid NOT NULL REFERENCES underlay_deployment ON DELETE CASCADE,
  name          text NOT NULL,
  wave          integer NOT NULL,
  state         text NOT NULL,
  difference    json NOT NULL,
  up_before     text[] NOT NULL,
  PRIMARY KEY (deployment_id, name)
);

CREATE TABLE cabling_validation (
  seq          bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id           uuid PRIMARY KEY,
  plan_id      uuid NOT NULL REFERENCES underlay_plan ON DELETE CASCADE,
  revision     integer NOT NULL,
  operation_id uuid NOT NULL,
  source       text NOT NULL,
  survey       json,
  report       json
);
CREATE INDEX ON cabling_validation (plan_id);

-- The plans by which a node is miscabled. Apart from its maintenance, so that the end of a fault does not free it.
ALTER TABLE node ADD COLUMN miscabled text[] NOT NULL DEFAULT '{}', DROP COLUMN state;
ALTER TABLE node ADD COLUMN state text NOT NULL GENERATED ALWAYS AS (CASE
  WHEN quarantined THEN 'QUARANTINED'
  WHEN holder IS NOT NULL THEN 'ALLOCATED'
  WHEN maintenance IS NOT NULL OR cardinality(miscabled) > 0 THEN 'MAINTENANCE'
  ELSE 'AVAILABLE' END) STORED;
