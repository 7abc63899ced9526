-- A job's lock now runs out with the writer's lease.
DROP TABLE job_worker;

-- Census. The epoch changes whenever the data may have gone back in time: with a restart or a fail-over, which any
-- physical restore needs, and with a logical restore, which makes the tables anew.

CREATE FUNCTION database_epoch() RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (SELECT concat_ws('/', extract(epoch FROM pg_postmaster_start_time()), oid, pg_relation_filenode('weft.pool_entry'))
          FROM pg_database WHERE datname = current_database());
END $$;

CREATE TABLE census (
  device   text PRIMARY KEY,
  epoch    text NOT NULL DEFAULT '',
  taken_at timestamptz NOT NULL DEFAULT '-infinity',
  failure  text
);

-- What a device holds for an owner that the database does not know. A node or a network has no space and value.
CREATE TABLE stray (
  seq     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  device  text NOT NULL REFERENCES census,
  what    text NOT NULL,
  held_by text NOT NULL,
  space   text,
  value   bigint
);
CREATE INDEX ON stray (space, value);

-- Audit export. An entry's seq is drawn before it commits, so a reader that followed seq could pass one by.
-- Its position is given afterwards, by one reader at a time.

CREATE TABLE audit_position (
  seq      bigint PRIMARY KEY,
  position bigint
);
CREATE UNIQUE INDEX ON audit_position (position) WHERE position IS NOT NULL;
CREATE INDEX ON audit_position (seq) WHERE position IS NULL;
INSERT INTO audit_position SELECT seq FROM audit_entry;

CREATE FUNCTION await_position() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO weft.audit_position VALUES (NEW.seq);
  RETURN NULL;
END $$;
CREATE TRIGGER await_position AFTER INSERT ON audit_entry FOR EACH ROW EXECUTE FUNCTION await_position();

CREATE TABLE audit_sink (
  name         text PRIMARY KEY,
  position     bigint NOT NULL DEFAULT 0,
  caught_up_at timestamptz NOT NULL DEFAULT now(),
  due_at       timestamptz NOT NULL DEFAULT '-infinity'
);

-- Webhooks that the portal has yet to acknowledge.

CREATE TABLE webhook_event (
  id         uuid PRIMARY KEY,
  body       text NOT NULL,
  failures   integer NOT NULL DEFAULT 0,
  due_at     timestamptz NOT NULL DEFAULT now(),
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON webhook_event (due_at);
