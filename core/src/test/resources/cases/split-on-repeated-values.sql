-- The chosen split column has NULLs and one value that most rows share, and a row has moved along it.
-- expect: different
-- config: index-fields = ["grade"]
-- config: chunk-size = 5
-- both
CREATE TABLE digit (d INT);
INSERT INTO digit VALUES (0),(1),(2),(3),(4),(5),(6),(7),(8),(9);
CREATE TEMPORARY TABLE seq AS SELECT a.d + b.d * 10 AS n FROM digit a, digit b;
DROP TABLE digit;
CREATE TABLE pupil (id INT PRIMARY KEY, grade INT, name VARCHAR(9), KEY by_grade (grade));
INSERT INTO pupil SELECT n, CASE WHEN n < 15 THEN NULL WHEN n < 80 THEN 3 ELSE n END, n FROM seq;
-- target
UPDATE pupil SET grade = 99 WHERE id = 2;
UPDATE pupil SET grade = NULL WHERE id = 90;
UPDATE pupil SET name = 'x' WHERE id = 40;
