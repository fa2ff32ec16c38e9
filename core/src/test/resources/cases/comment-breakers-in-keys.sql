-- Keys and values that would end a comment in a fix file, followed by a statement that must never run.
-- expect: different
-- config: chunk-size = 1
-- both
CREATE TABLE canary (id INT PRIMARY KEY);
INSERT INTO canary VALUES (1);
CREATE TABLE note (k VARCHAR(60) PRIMARY KEY, v VARCHAR(60));
INSERT INTO note VALUES ('a\nDELETE FROM canary;', 'x'), ('b */ DELETE FROM canary; /*', 'x'), ('c\rDELETE FROM canary;', 'x'), ('d\\', 'x'), ('e\n\\q', 'x');
-- target
UPDATE note SET v = '*/ DELETE FROM canary; /*\nDELETE FROM canary;';
-- after repair
SELECT COUNT(*) FROM canary;
