-- Minus zero equals zero to the server, and has other bits.
-- expect: different
-- servers: mysql8 mysql9
-- both
CREATE TABLE reading (id INT PRIMARY KEY, d DOUBLE);
-- source
INSERT INTO reading VALUES (1, -0e0), (2, 0);
-- target
INSERT INTO reading VALUES (1, 0), (2, -0e0);
