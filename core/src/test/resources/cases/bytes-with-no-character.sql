-- Bytes that their charset maps to no character, or to the same one, so that conversion makes them alike.
-- expect: different
-- both
CREATE TABLE unmapped (id INT PRIMARY KEY, v VARCHAR(9) CHARACTER SET cp1250);
CREATE TABLE twice_mapped (id INT PRIMARY KEY, v VARCHAR(9) CHARACTER SET cp932);
SET sql_mode = '';
-- source
INSERT INTO unmapped VALUES (1, x'81');
INSERT INTO twice_mapped VALUES (1, x'ED40');
-- target
INSERT INTO unmapped VALUES (1, x'83');
INSERT INTO twice_mapped VALUES (1, x'FA5C');
