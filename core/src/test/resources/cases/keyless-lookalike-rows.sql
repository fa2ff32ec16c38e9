-- With no key, a DELETE that compares as the server does would take the good twin of each extra row.
-- expect: different
-- both
CREATE TABLE word (w VARCHAR(9));
CREATE TABLE reading (f FLOAT, d DOUBLE, doc JSON);
INSERT INTO word VALUES ('a'), ('e');
INSERT INTO reading VALUES (0.1, 0.1, '{"a": 1}');
-- target
INSERT INTO word VALUES ('A'), ('a '), ('é');
INSERT INTO reading VALUES (0.10000001, 0.1, '{"a": 1}'), (0.1, 0.10000000000000002e0, '{"a": 1}'), (0.1, 0.1, '{"A": 1}'), (0, 0, NULL);
