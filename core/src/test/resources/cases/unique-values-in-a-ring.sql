-- Three NOT NULL unique values have each moved one row on, in a table whose ignored column must survive.
-- expect: different
-- config: ignore-columns = ["memo"]
-- config: chunk-size = 1
-- both
CREATE TABLE seat (id INT PRIMARY KEY, guest VARCHAR(9) NOT NULL UNIQUE, memo VARCHAR(9));
-- source
INSERT INTO seat VALUES (1, 'ann', NULL), (2, 'bob', NULL), (3, 'cy', NULL);
-- target
INSERT INTO seat VALUES (1, 'BOB', 'one'), (2, 'cy', 'two'), (3, 'ann', 'three');
-- after repair
SELECT GROUP_CONCAT(memo ORDER BY id) = 'one,two,three' FROM seat;
