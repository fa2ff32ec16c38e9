-- What migrations do to rows, most of it only with strict mode off.
SET sql_mode = '';

-- One loader ran in another time zone.
UPDATE orders SET placed_at = CONVERT_TZ(placed_at, '+00:00', '+08:00') WHERE id BETWEEN 5001 AND 7500;

-- One file was read as latin1.
UPDATE customers SET name = CONVERT(CAST(name AS BINARY) USING latin1) WHERE id <= 600;

-- One went through a character set with no emoji.
UPDATE reviews SET body = CONVERT(body USING latin1);

-- A staging table had a short column, a CHAR and a DECIMAL.
UPDATE products SET description = LEFT(description, 50), title = RTRIM(title), updated_at = updated_at;
UPDATE products SET weight_kg = ROUND(weight_kg, 2), updated_at = updated_at WHERE id > 300;

-- A script tidied addresses, and CSV has no NULL.
UPDATE customers SET email = LOWER(email), phone = IFNULL(phone, '');

-- One batch failed, and replication stopped early.
DELETE FROM order_items WHERE order_id BETWEEN 2401 AND 2700;
DELETE FROM payments WHERE id > 9650;

-- Somebody tried the new database out.
UPDATE payments SET amount = amount + 10 WHERE id = 4242;
INSERT INTO page_views VALUES ('2025-07-01', '/products/test', NULL);
