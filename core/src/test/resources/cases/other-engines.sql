-- MyISAM and MEMORY tables, whose scans follow the order of insertion, and whose hash index has no order at all.
-- expect: different
-- config: chunk-size = 9
-- both
CREATE TABLE digit (d INT);
INSERT INTO digit VALUES (0),(1),(2),(3),(4),(5),(6),(7),(8),(9);
CREATE TEMPORARY TABLE seq AS SELECT a.d + b.d * 10 AS n FROM digit a, digit b;
DROP TABLE digit;
CREATE TABLE isam (id INT PRIMARY KEY, v INT) ENGINE = MyISAM;
CREATE TABLE heap (id INT PRIMARY KEY, v INT) ENGINE = MEMORY;
-- source
INSERT INTO isam SELECT n, n FROM seq ORDER BY n;
INSERT INTO heap SELECT n, n FROM seq ORDER BY n;
-- target
INSERT INTO isam SELECT n, IF(n = 50, 0, n) FROM seq ORDER BY n DESC;
INSERT INTO heap SELECT n, n FROM seq WHERE n <> 50 ORDER BY n DESC;
