-- Keys whose types differ in sign, scale, precision, charset or order of labels, with a few rows amiss in each.
-- expect: different
-- config: chunk-size = 7
-- both
CREATE TABLE digit (d INT);
INSERT INTO digit VALUES (0),(1),(2),(3),(4),(5),(6),(7),(8),(9);
CREATE TEMPORARY TABLE seq AS SELECT a.d + b.d * 10 AS n FROM digit a, digit b;
DROP TABLE digit;
-- source
CREATE TABLE by_sign (k INT UNSIGNED PRIMARY KEY, v INT);
CREATE TABLE by_scale (k DECIMAL(6, 1) PRIMARY KEY, v INT);
CREATE TABLE by_time (k DATETIME PRIMARY KEY, v INT);
CREATE TABLE by_charset (k VARCHAR(9) CHARACTER SET latin1 PRIMARY KEY, v INT);
CREATE TABLE by_label (k ENUM('a', 'b', 'c'), v INT, w INT, PRIMARY KEY (k, v));
-- target
CREATE TABLE by_sign (k BIGINT PRIMARY KEY, v INT);
CREATE TABLE by_scale (k DECIMAL(9, 3) PRIMARY KEY, v INT);
CREATE TABLE by_time (k DATETIME(3) PRIMARY KEY, v INT);
CREATE TABLE by_charset (k VARCHAR(9) PRIMARY KEY, v INT);
CREATE TABLE by_label (k ENUM('c', 'a', 'b'), v INT, w INT, PRIMARY KEY (k, v));
-- source
INSERT INTO by_sign SELECT n, n FROM seq;
INSERT INTO by_scale SELECT n / 10, n FROM seq;
INSERT INTO by_time SELECT '2029-01-01' + INTERVAL n SECOND, n FROM seq;
INSERT INTO by_charset SELECT CONCAT(ELT(1 + n % 3, 'å', 'b', 'z'), n), n FROM seq;
INSERT INTO by_label SELECT ELT(1 + n % 3, 'a', 'b', 'c'), n, n FROM seq;
-- target
INSERT INTO by_sign SELECT n, n FROM seq;
INSERT INTO by_scale SELECT n / 10, n FROM seq;
INSERT INTO by_time SELECT '2029-01-01' + INTERVAL n SECOND, n FROM seq;
INSERT INTO by_charset SELECT CONCAT(ELT(1 + n % 3, 'å', 'b', 'z'), n), n FROM seq;
INSERT INTO by_label SELECT ELT(1 + n % 3, 'a', 'b', 'c'), n, n FROM seq;
UPDATE by_sign SET k = -k WHERE v IN (5, 60);
UPDATE by_scale SET k = k + 0.001 WHERE v IN (5, 60);
UPDATE by_time SET k = k + INTERVAL 1000 MICROSECOND WHERE v IN (5, 60);
UPDATE by_charset SET k = CONCAT('語', v) WHERE v IN (5, 60);
UPDATE by_label SET w = NULL WHERE v IN (5, 60);
