SET NAMES utf8mb4;
SET sql_mode = 'STRICT_TRANS_TABLES', time_zone = '+00:00';

CREATE TABLE customer (
  id INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
  email VARCHAR(80) NOT NULL COMMENT 'it''s unique',
  name VARCHAR(40) CHARACTER SET utf8 DEFAULT 'O''Né\\il',
  nickname VARCHAR(10) DEFAULT 'NULL',
  mood ENUM('ok', 'it''s', 'a,b') NOT NULL DEFAULT 'ok',
  tags SET('a', 'b') DEFAULT 'a,b',
  born YEAR DEFAULT 1999,
  active TINYINT(1) NOT NULL DEFAULT 1,
  score MEDIUMINT(5) UNSIGNED ZEROFILL DEFAULT 7,
  ratio FLOAT DEFAULT 1.5,
  flags BIT(3) DEFAULT b'101',
  token BINARY(4) DEFAULT 'ab',
  salt VARBINARY(4) NOT NULL DEFAULT 'a\0b',
  profile JSON,
  area GEOMETRYCOLLECTION,
  bio TEXT,
  seen DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3) ON UPDATE CURRENT_TIMESTAMP(3),
  UNIQUE KEY by_email (email),
  KEY by_bio (bio(10), born)
);

CREATE TABLE purchase (
  id BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  customer_id INT UNSIGNED NOT NULL,
  qty INT NOT NULL DEFAULT 1,
  price DECIMAL(9, 2) NOT NULL DEFAULT 0.50,
  note VARCHAR(20),
  shipped DATE NOT NULL DEFAULT '0000-00-00',
  total DECIMAL(20, 2) AS ((qty + 1) * price) STORED,
  label VARCHAR(60) AS (CONCAT(UPPER(note), 'it''s é')) VIRTUAL,
  KEY by_customer (customer_id),
  CONSTRAINT buyer FOREIGN KEY (customer_id) REFERENCES customer (id) ON DELETE CASCADE,
  CONSTRAINT sane CHECK (qty > 0 AND (note IS NULL OR note NOT LIKE 'é''%'))
);

CREATE TABLE log (id INT NOT NULL, line VARCHAR(40), PRIMARY KEY (id)) PARTITION BY HASH (id) PARTITIONS 2;
CREATE TABLE place (spot POINT NOT NULL, words TEXT, SPATIAL KEY (spot), FULLTEXT KEY (words)) ENGINE = MyISAM;

INSERT INTO customer (id, email) VALUES (1, 'a'), (9, 'b');
DELETE FROM customer WHERE id = 9;

CREATE VIEW sums AS
  SELECT c.email, COUNT(*) AS n, SUM((p.qty + 1) * p.price) AS amount, GROUP_CONCAT(DISTINCT p.note ORDER BY p.note) AS notes
  FROM customer c LEFT JOIN purchase p ON p.customer_id = c.id JOIN log l ON l.id = c.id
  WHERE c.active AND (c.name <> 'Nobody' OR NOT c.born)
  GROUP BY c.email HAVING n > 1 ORDER BY amount DESC, 1;
CREATE VIEW rolled AS SELECT qty, COUNT(DISTINCT note) AS n FROM purchase WHERE (id, qty) = (1, 2) GROUP BY qty WITH ROLLUP;
CREATE VIEW big_sums AS (SELECT email FROM sums WHERE amount > 100) UNION ALL (SELECT line FROM log);
CREATE SQL SECURITY INVOKER VIEW small (k, q) AS SELECT id, qty FROM purchase WHERE qty < 5 WITH LOCAL CHECK OPTION;
CREATE VIEW spellings AS
  SELECT qty - (id - 1) AS a, -qty AS b, note IS NULL AS c, note IS NOT NULL AS d, qty NOT BETWEEN 1 AND 2 AS e,
    qty % 2 AS f, LOWER(note) AS g, LENGTH(note) AS h, NOW() AS i, shipped - INTERVAL qty + 1 DAY AS j,
    IF(qty, 1, 2) AS k, CASE WHEN qty THEN 'it''s' ELSE 'what?' END AS l, TRUE AS m, qty XOR id AS n, qty IS TRUE AS o,
    WEEK(shipped) AS p, CAST(qty AS CHAR) AS q, TRIM(LEADING 'a' FROM note) AS r, qty NOT IN (1, 2) AS s
  FROM purchase
  WHERE NOT EXISTS (SELECT 1 FROM log WHERE log.id = purchase.id) AND qty NOT IN (SELECT id FROM log);

DELIMITER //
CREATE TRIGGER tidy BEFORE INSERT ON purchase FOR EACH ROW
BEGIN
  -- It's a comment.
  SET NEW.note = REPLACE(NEW.note, 'it''s \\', 'Yes 😀');
END//
CREATE TRIGGER audit BEFORE INSERT ON purchase FOR EACH ROW INSERT INTO log VALUES (NEW.id, NEW.note)//
CREATE FUNCTION tax(amount DECIMAL(9, 2), rate INT(11)) RETURNS VARCHAR(20) DETERMINISTIC COMMENT 'adds tax'
  RETURN CONCAT(amount * (1 + rate), ' it''s')//
CREATE PROCEDURE tax(INOUT n INT) READS SQL DATA SQL SECURITY INVOKER
BEGIN
  /* counts */
  SELECT COUNT(*) INTO n FROM purchase WHERE note = "a  b";
END//
CREATE EVENT sweep ON SCHEDULE EVERY 1 DAY STARTS '2037-01-01 03:00:00' DO DELETE FROM log WHERE line = 'old'//
DELIMITER ;
