-- The conflicts that requests with an Idempotency-Key have met, so that a late copy of one is not accepted after all.
CREATE TABLE refused_request (
  idempotency_key text NOT NULL,
  request_digest text NOT NULL,
  problem text NOT NULL,
  field text,
  detail text NOT NULL,
  tenant text,
  refused_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (idempotency_key, request_digest)
);
