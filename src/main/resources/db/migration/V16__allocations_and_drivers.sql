-- What a leaving tenant had in each isolation domain, by the domain's key for it.
ALTER TABLE offboarding ADD allocations jsonb NOT NULL DEFAULT '{}';
UPDATE offboarding SET allocations = jsonb_build_object('pkey', pkey) WHERE pkey IS NOT NULL;
ALTER TABLE offboarding DROP pkey;

-- The driver that has made what each target holds. Every start records it, once its checks have passed.
CREATE TABLE target_driver (
  target text PRIMARY KEY,
  driver text NOT NULL
);
