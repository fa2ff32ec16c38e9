-- The only unique key takes NULL many times, so it identifies no row.
-- expect: different
-- config: chunk-size = 2
-- both
CREATE TABLE badge (code INT UNIQUE, holder VARCHAR(9));
-- source
INSERT INTO badge VALUES (NULL, 'ann'), (NULL, 'bob'), (NULL, 'bob'), (1, 'cy'), (2, 'di');
-- target
INSERT INTO badge VALUES (NULL, 'ann'), (NULL, 'ann'), (NULL, 'bob'), (2, 'cy'), (1, 'di');
