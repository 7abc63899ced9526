-- How far a flow has come in its loop over the isolation domains that have no step of their own in its model.
-- One operation can have both directions, because a provisioning is undone by a release.
CREATE TABLE attachment_progress (
  operation_id uuid NOT NULL REFERENCES operation ON DELETE CASCADE,
  direction    text NOT NULL CHECK (direction IN ('ATTACH', 'DETACH')),
  target       text NOT NULL,
  done         boolean NOT NULL DEFAULT false,
  PRIMARY KEY (operation_id, direction, target)
);
