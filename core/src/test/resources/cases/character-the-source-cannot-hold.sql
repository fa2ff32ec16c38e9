-- Converting the target's text to the source's charset would turn the difference into the same question mark.
-- expect: different
-- source
CREATE TABLE narrow (id INT PRIMARY KEY, v VARCHAR(9) CHARACTER SET latin1);
CREATE TABLE three_bytes (id INT PRIMARY KEY, v VARCHAR(9) CHARACTER SET utf8);
INSERT INTO narrow VALUES (1, '?');
INSERT INTO three_bytes VALUES (1, '?');
-- target
CREATE TABLE narrow (id INT PRIMARY KEY, v VARCHAR(9));
CREATE TABLE three_bytes LIKE narrow;
INSERT INTO narrow VALUES (1, '語');
INSERT INTO three_bytes VALUES (1, '😀');
