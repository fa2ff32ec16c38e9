-- The same rows under an ascending key on one side and a descending one on the other.
-- expect: equal
-- config: chunk-size = 9
-- both
CREATE TABLE digit (d INT);
INSERT INTO digit VALUES (0),(1),(2),(3),(4),(5),(6),(7),(8),(9);
CREATE TEMPORARY TABLE seq AS SELECT a.d + b.d * 10 AS n FROM digit a, digit b;
DROP TABLE digit;
-- source
CREATE TABLE entry (a INT, b VARCHAR(9), v INT, PRIMARY KEY (a, b));
INSERT INTO entry SELECT n DIV 7, n, n FROM seq;
-- target
CREATE TABLE entry (a INT, b VARCHAR(9), v INT, PRIMARY KEY (a DESC, b DESC));
INSERT INTO entry SELECT n DIV 7, n, n FROM seq;
