-- The keys keep a VPC, a subnet or a public address, and so its IDs, from going while a rule for it may stand.

CREATE TABLE perimeter (
  vpc_id          uuid PRIMARY KEY REFERENCES vpc,
  firewall        text NOT NULL,
  handoff_entered boolean NOT NULL DEFAULT false
);

CREATE TABLE public_address (
  seq        bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id         uuid PRIMARY KEY,
  vpc_id     uuid NOT NULL REFERENCES vpc,
  subnet_id  uuid NOT NULL REFERENCES subnet,
  name       text NOT NULL,
  kind       text NOT NULL,
  address    inet NOT NULL UNIQUE,
  targets    text[] NOT NULL,
  labels     jsonb NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX ON public_address (vpc_id, lower(name));
CREATE INDEX ON public_address (subnet_id);

CREATE TABLE perimeter_rule (
  seq            bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
  id             uuid PRIMARY KEY,
  vpc_id         uuid NOT NULL REFERENCES perimeter,
  subnet_id      uuid NOT NULL REFERENCES subnet,
  public_address inet REFERENCES public_address (address),
  traffic        jsonb NOT NULL,
  stage          text NOT NULL,
  created_by     uuid NOT NULL,
  moved_by       uuid,
  reason         text,
  expires_at     timestamptz
);
CREATE INDEX ON perimeter_rule (vpc_id);
CREATE INDEX ON perimeter_rule (subnet_id);
CREATE INDEX ON perimeter_rule (public_address) WHERE public_address IS NOT NULL;
CREATE INDEX ON perimeter_rule (expires_at) WHERE expires_at IS NOT NULL;

-- What a change was judged against: the VPC's rules, and which of the change's own had not yet expired.
CREATE FUNCTION approval_basis(vpc uuid, operation uuid) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT md5(coalesce(string_agg(id::text, ',' ORDER BY seq), '')) FROM weft.perimeter_rule
  WHERE vpc_id = vpc AND coalesce(expires_at > now(), true)
    AND (stage IN ('APPROVED', 'IN_FORCE') OR (stage = 'REQUESTED' AND moved_by = operation))
$$;
ALTER TABLE approval ADD basis text;
CREATE INDEX ON approval (seq) WHERE state = 'PENDING' AND basis IS NOT NULL;

-- A subnet's way out, entered or still asked for, becomes a rule like any other.

INSERT INTO perimeter (vpc_id, firewall, handoff_entered)
SELECT id, 'MANUAL', EXISTS (SELECT FROM firewall_entry WHERE vpc_id = vpc.id AND subnet_id IS NULL) FROM vpc
WHERE id IN (SELECT vpc_id FROM firewall_entry UNION SELECT vpc_id FROM approval WHERE state = 'PENDING');

INSERT INTO perimeter_rule (id, vpc_id, subnet_id, traffic, stage, created_by, moved_by)
SELECT gen_random_uuid(), s.vpc_id, s.id,
       jsonb_build_object('direction', 'OUTBOUND', 'protocol', 'ANY', 'source', s.cidr::text, 'destination', '0.0.0.0/0'),
       CASE a.kind WHEN 'OPEN' THEN 'REQUESTED' WHEN 'REMOVE' THEN 'REMOVING' ELSE 'IN_FORCE' END,
       s.created_by, a.operation_id
FROM subnet s
LEFT JOIN LATERAL (
  SELECT kind, operation_id FROM approval
  WHERE vpc_id = s.vpc_id AND state = 'PENDING' AND s.id::text = ANY(subnet_ids) ORDER BY seq DESC LIMIT 1) a ON true
WHERE a.kind IS NOT NULL OR s.id IN (SELECT subnet_id FROM firewall_entry)
ORDER BY s.seq;

DROP TABLE firewall_entry;
