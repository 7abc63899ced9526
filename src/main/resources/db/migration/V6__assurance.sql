CREATE TABLE drift_sweep (
  only_row   boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  started_at timestamptz NOT NULL DEFAULT now(),
  read_at    timestamptz,
  verdict    text,
  frozen     text
);
INSERT INTO drift_sweep DEFAULT VALUES;

-- What one repair, or one person, has to put right. The key stays the same when it comes back.
CREATE TABLE drift (
  seq          bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id           uuid PRIMARY KEY,
  key          text NOT NULL,
  findings     jsonb NOT NULL,
  handling     text NOT NULL DEFAULT 'REPORTED',
  operation_id uuid REFERENCES operation,
  task_id      text,
  approved     boolean,
  decided_by   text,
  status       text NOT NULL DEFAULT 'OPEN',
  found_at     timestamptz NOT NULL DEFAULT now(),
  closed_at    timestamptz
);
CREATE UNIQUE INDEX ON drift (key) WHERE status = 'OPEN';
CREATE INDEX ON drift (key, closed_at);

CREATE TABLE fault (
  seq          bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id           uuid PRIMARY KEY,
  kind         text NOT NULL,
  device       text NOT NULL,
  part         text NOT NULL,
  origin       text NOT NULL,
  message      text NOT NULL,
  status       text NOT NULL DEFAULT 'DOWN',
  events       integer NOT NULL DEFAULT 1,
  flaps        integer NOT NULL DEFAULT 0,
  tenants      text[] NOT NULL DEFAULT '{}',
  nodes        text[] NOT NULL DEFAULT '{}',
  set_aside    text[] NOT NULL DEFAULT '{}',
  operation_id uuid NOT NULL,
  task_id      text,
  opened_at    timestamptz NOT NULL DEFAULT now(),
  changed_at   timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX ON fault (kind, device, part) WHERE status <> 'CLOSED';

CREATE TABLE offboarding (
  id           uuid PRIMARY KEY,
  tenant       text NOT NULL UNIQUE REFERENCES tenant,
  operation_id uuid NOT NULL,
  requested_by text NOT NULL,
  pkey         text,
  vpcs         text[] NOT NULL,
  nodes        text[] NOT NULL,
  requested_at timestamptz NOT NULL DEFAULT now(),
  closed_at    timestamptz
);

-- An adopted network is never offered to another tenant.
ALTER TABLE precreated_network ADD adopted boolean NOT NULL DEFAULT false;

-- Who held what, and when. Triggers keep it, so that no path to a hand-over can leave it out.

CREATE TABLE holding (
  seq         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  subject     text NOT NULL,
  what        text[] NOT NULL,
  tenant      text NOT NULL,
  resource_id uuid NOT NULL,
  vpc_id      uuid,
  since       timestamptz NOT NULL DEFAULT clock_timestamp(),
  until       timestamptz
);
CREATE UNIQUE INDEX ON holding (subject) WHERE until IS NULL;
CREATE INDEX ON holding USING gin (what);

-- Ends the holding that a row stands for, and starts the one that it stands for now, if any.
CREATE FUNCTION note_holding(source text, r jsonb, present boolean) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  key      text := source || ' ' || coalesce(r->>'id', r->>'link', r->>'name');
  owner    text := r->>'tenant';
  resource uuid := coalesce(r->>'holder', r->>'instance_id', r->>'id');
  vpc      uuid := r->>'vpc_id';
  things   text[];
BEGIN
  UPDATE weft.holding SET until = clock_timestamp() WHERE subject = key AND until IS NULL;
  IF NOT present THEN
    RETURN;
  ELSIF source = 'node' AND resource IS NOT NULL THEN
    things := lower(r->>'name') || ARRAY(
      SELECT lower(part) FROM jsonb_array_elements_text(
        (r#>'{hardware,frontendPorts}') || (r#>'{hardware,railPorts}') || (r#>'{hardware,storagePorts}')
        || (r#>'{hardware,guids}') || (r->'retired_guids')) part);
  ELSIF source = 'vpc' AND (r->>'holds_ids')::boolean AND r->'backing' ? 'egressAddress' THEN
    things := ARRAY[r#>>'{backing,egressAddress}'];
    vpc := resource;
  ELSIF source = 'instance' AND vpc IS NOT NULL THEN
    things := ARRAY[r->>'management_address'];
  ELSIF source = 'routed_link' THEN
    things := ARRAY[host((r->>'link')::inet), host((r->>'link')::inet + 1)];
  ELSIF source IN ('address', 'public_address') THEN
    things := ARRAY[r->>'address'];
    vpc := (SELECT vpc_id FROM weft.subnet WHERE id = (r->>'subnet_id')::uuid);
  ELSIF source = 'tenant_partition' THEN
    things := ARRAY['0x' || to_hex((r->>'pkey')::integer)];
  ELSE
    RETURN;
  END IF;
  INSERT INTO weft.holding (subject, what, tenant, resource_id, vpc_id)
  VALUES (key, things, coalesce(owner, (SELECT tenant FROM weft.vpc v WHERE v.id = vpc)), resource, vpc);
END $$;

CREATE FUNCTION follow_holding() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM weft.note_holding(TG_TABLE_NAME, coalesce(to_jsonb(NEW), to_jsonb(OLD)), TG_OP <> 'DELETE');
  RETURN NULL;
END $$;

CREATE TRIGGER holding_changed AFTER UPDATE ON node FOR EACH ROW
  WHEN ((OLD.holder, OLD.hardware, OLD.retired_guids) IS DISTINCT FROM (NEW.holder, NEW.hardware, NEW.retired_guids))
  EXECUTE FUNCTION follow_holding();
CREATE TRIGGER holding_changed AFTER UPDATE ON vpc FOR EACH ROW
  WHEN (OLD.holds_ids <> NEW.holds_ids) EXECUTE FUNCTION follow_holding();
CREATE TRIGGER holding_changed AFTER UPDATE ON instance FOR EACH ROW
  WHEN (OLD.vpc_id IS DISTINCT FROM NEW.vpc_id) EXECUTE FUNCTION follow_holding();

DO $$
DECLARE
  source text;
BEGIN
  FOREACH source IN ARRAY '{node,vpc,instance,routed_link,address,public_address,tenant_partition}'::text[] LOOP
    EXECUTE format('CREATE TRIGGER holding AFTER INSERT OR DELETE ON %I FOR EACH ROW EXECUTE FUNCTION follow_holding()', source);
    EXECUTE format('SELECT note_holding(%L, to_jsonb(r), true) FROM %I r', source, source);
  END LOOP;
END $$;
