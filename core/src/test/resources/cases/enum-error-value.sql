-- An ENUM's error value reads as an empty string, as does its member ''.
-- expect: different
-- both
SET sql_mode = '';
CREATE TABLE choice (id INT PRIMARY KEY, e ENUM('a', ''));
-- source
INSERT INTO choice VALUES (1, 2);
-- target
INSERT INTO choice VALUES (1, 0);
-- after repair
SELECT e + 0 = 2 FROM choice;
