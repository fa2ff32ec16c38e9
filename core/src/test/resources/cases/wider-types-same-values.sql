-- A migration widened every column and kept every value.
-- expect: equal
-- config: chunk-size = 2
-- source
CREATE TABLE item (id INT UNSIGNED PRIMARY KEY, n SMALLINT(5) UNSIGNED ZEROFILL, price DECIMAL(6, 2), seen DATETIME, took TIME(1), note TINYTEXT, raw BLOB, size ENUM('s', 'm', 'l'));
-- target
CREATE TABLE item (id BIGINT UNSIGNED PRIMARY KEY, n INT, price DECIMAL(12, 4), seen DATETIME(6), took TIME(6), note LONGTEXT, raw LONGBLOB, size ENUM('xs', 'l', 'm', 's'));
-- source
INSERT INTO item VALUES (1, 7, 1.5, '2029-01-02 03:04:05', '-01:00:00.5', 'né', x'00FF', 's'), (2, 0, 0, '2029-01-02', '00:00:00', '', x'', 'l'),
  (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL), (4, 65535, -9999.99, '9999-12-31 23:59:59', '838:00:00', REPEAT('x', 255), REPEAT('y', 65535), 'm');
-- target
INSERT INTO item VALUES (1, 7, 1.5, '2029-01-02 03:04:05', '-01:00:00.5', 'né', x'00FF', 's'), (2, 0, 0, '2029-01-02', '00:00:00', '', x'', 'l'),
  (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL), (4, 65535, -9999.99, '9999-12-31 23:59:59', '838:00:00', REPEAT('x', 255), REPEAT('y', 65535), 'm');
