-- A stored generated column is the unique key, and an index on an expression adds a hidden column.
-- expect: different
-- servers: mysql8 mysql9
-- both
CREATE TABLE login (email VARCHAR(40) NOT NULL, folded VARCHAR(40) AS (LOWER(email)) STORED NOT NULL, visits INT, PRIMARY KEY (folded), KEY by_length ((LENGTH(email))));
-- source
INSERT INTO login (email, visits) VALUES ('Ann@example.com', 1), ('bob@example.com', 2);
-- target
INSERT INTO login (email, visits) VALUES ('ANN@example.com', 1), ('cy@example.com', 3);
