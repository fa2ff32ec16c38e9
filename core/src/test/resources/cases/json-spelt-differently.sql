-- The same JSON values with other spacing, key order and escapes.
-- expect: equal
-- both
CREATE TABLE doc (id INT PRIMARY KEY, body JSON);
-- source
INSERT INTO doc VALUES (1, '{"b":1,"aa":[1,2,{"y":null,"x":"é"}]}'), (2, '"\\u00e9"');
-- target
INSERT INTO doc VALUES (1, '{ "aa": [1, 2, {"x": "\\u00e9", "y": null}], "b": 1 }'), (2, '"é"');
