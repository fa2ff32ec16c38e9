-- Range, list, hash and key partitions, which a scan visits in other orders than the key's.
-- expect: different
-- config: chunk-size = 9
-- both
CREATE TABLE digit (d INT);
INSERT INTO digit VALUES (0),(1),(2),(3),(4),(5),(6),(7),(8),(9);
CREATE TEMPORARY TABLE seq AS SELECT a.d + b.d * 10 AS n FROM digit a, digit b;
DROP TABLE digit;
CREATE TABLE by_range (id INT, zone INT, v INT, PRIMARY KEY (id, zone)) PARTITION BY RANGE (zone) (PARTITION low VALUES LESS THAN (2), PARTITION high VALUES LESS THAN MAXVALUE);
CREATE TABLE by_list (id INT, zone INT, v INT, PRIMARY KEY (id, zone)) PARTITION BY LIST (zone) (PARTITION odd VALUES IN (1, 3), PARTITION even VALUES IN (0, 2));
CREATE TABLE by_hash (id INT, zone INT, v INT, PRIMARY KEY (id, zone)) PARTITION BY HASH (id) PARTITIONS 5;
CREATE TABLE by_key (id INT, zone INT, v INT) PARTITION BY KEY (zone) PARTITIONS 3;
INSERT INTO by_range SELECT n, n % 4, n FROM seq;
INSERT INTO by_list SELECT * FROM by_range;
INSERT INTO by_hash SELECT * FROM by_range;
INSERT INTO by_key SELECT * FROM by_range;
-- target
ALTER TABLE by_hash COALESCE PARTITION 2;
UPDATE by_range SET zone = 3 WHERE id = 40;
UPDATE by_list SET v = NULL WHERE id IN (0, 99);
DELETE FROM by_hash WHERE id = 51;
UPDATE by_key SET zone = 9 WHERE id = 7;
