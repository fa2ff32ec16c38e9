-- A small web shop. The rows are a function of their numbers, so every server makes the same ones.

CREATE TABLE customers (
  id INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name VARCHAR(80) NOT NULL,
  email VARCHAR(120) NOT NULL,
  phone VARCHAR(24),
  country CHAR(2) NOT NULL DEFAULT 'GB',
  preferences JSON,
  joined DATE NOT NULL,
  UNIQUE KEY one_account_per_email (email)
);

CREATE TABLE products (
  id INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
  sku VARCHAR(20) NOT NULL,
  title VARCHAR(80) NOT NULL,
  description TEXT,
  price DECIMAL(8, 2) NOT NULL,
  weight_kg DOUBLE NOT NULL,
  thumbnail BLOB,
  updated_at TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP,
  UNIQUE KEY (sku)
);

CREATE TABLE orders (
  id BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
  customer_id INT UNSIGNED NOT NULL,
  status ENUM('placed', 'paid', 'shipped', 'returned') NOT NULL DEFAULT 'placed',
  placed_at DATETIME NOT NULL,
  KEY (placed_at),
  CONSTRAINT order_customer FOREIGN KEY (customer_id) REFERENCES customers (id)
);

CREATE TABLE order_items (
  order_id BIGINT UNSIGNED NOT NULL,
  line TINYINT UNSIGNED NOT NULL,
  product_id INT UNSIGNED NOT NULL,
  quantity SMALLINT NOT NULL DEFAULT 1,
  unit_price DECIMAL(8, 2) NOT NULL,
  total DECIMAL(12, 2) AS (quantity * unit_price) STORED,
  PRIMARY KEY (order_id, line),
  CONSTRAINT item_order FOREIGN KEY (order_id) REFERENCES orders (id) ON DELETE CASCADE,
  CONSTRAINT item_product FOREIGN KEY (product_id) REFERENCES products (id)
);

CREATE TABLE payments (
  id BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
  order_id BIGINT UNSIGNED NOT NULL,
  amount DECIMAL(12, 2) NOT NULL,
  token BINARY(16) NOT NULL,
  paid_at TIMESTAMP(3) NULL,
  CONSTRAINT payment_order FOREIGN KEY (order_id) REFERENCES orders (id)
);

CREATE TABLE reviews (
  id INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
  product_id INT UNSIGNED NOT NULL,
  stars TINYINT NOT NULL,
  verified TINYINT(1) NOT NULL DEFAULT 0,
  body VARCHAR(400) NOT NULL,
  KEY (product_id)
);

CREATE TABLE coupons (
  code VARCHAR(20) NOT NULL PRIMARY KEY,
  percent_off TINYINT UNSIGNED NOT NULL,
  expires DATE
);

CREATE TABLE page_views (
  day DATE NOT NULL,
  path VARCHAR(80) NOT NULL,
  referrer VARCHAR(80)
);

CREATE VIEW order_totals AS SELECT order_id, SUM(total) AS total FROM order_items GROUP BY order_id;

CREATE FUNCTION with_vat(net DECIMAL(12, 2)) RETURNS DECIMAL(12, 2) DETERMINISTIC RETURN net * 1.2;

CREATE PROCEDURE return_order(IN which BIGINT UNSIGNED)
BEGIN
  UPDATE orders SET status = 'returned' WHERE id = which;
  DELETE FROM payments WHERE order_id = which;
END;

CREATE TRIGGER coupon_in_capitals BEFORE INSERT ON coupons FOR EACH ROW
BEGIN
  SET NEW.code = UPPER(NEW.code);
END;

CREATE EVENT forget_page_views ON SCHEDULE EVERY 1 DAY STARTS '2035-01-01 03:00:00'
DO DELETE FROM page_views WHERE day < CURRENT_DATE - INTERVAL 1 YEAR;

CREATE TABLE numbers (n INT NOT NULL PRIMARY KEY);
INSERT INTO numbers VALUES (1), (2), (3), (4), (5), (6), (7), (8), (9), (10);
INSERT INTO numbers SELECT a.n + 10 * b.n FROM numbers a, numbers b WHERE b.n < 10;
INSERT INTO numbers SELECT a.n + 100 * b.n FROM numbers a, numbers b WHERE b.n < 100;

INSERT INTO customers
SELECT n,
  CONCAT(
    ELT(1 + n % 11, 'Zoë', 'Oliver', 'José', 'Amara', 'Priya', 'Henry', 'Noah', 'Mei', 'Tom', 'Ivy', 'Omar'), ' ',
    ELT(1 + n % 13, 'Müller', 'Smith', 'Okafor', 'Patel', 'Jones', 'Novak', 'Chen', 'Evans', 'Khan', 'Rossi', 'Berg', 'Hall', 'Sato')),
  CONCAT(IF(n % 41 = 0, 'Customer.', 'customer.'), n, '@example.org'),
  IF(n % 23 = 0, NULL, CONCAT('+44 7700 900', LPAD(n % 1000, 3, '0'))),
  ELT(1 + n % 4, 'GB', 'DE', 'ES', 'JP'),
  IF(n % 3 = 0, NULL, CONCAT('{"newsletter": ', IF(n % 2, 'true', 'false'), ', "sizes": [', n % 9, ', 12]}')),
  '2021-01-01' + INTERVAL n DIV 2 DAY
FROM numbers WHERE n <= 2000;

INSERT INTO products
SELECT n,
  CONCAT('SKU-', LPAD(n, 5, '0')),
  CONCAT(
    ELT(1 + n % 5, 'Oak', 'Linen', 'Copper', 'Stoneware', 'Wool'), ' ',
    ELT(1 + n % 7, 'lamp', 'tray', 'stool', 'basket', 'vase', 'throw', 'shelf'), IF(n % 31 = 0, '  ', '')),
  CONCAT('Made by hand in small batches.', IF(n % 8 = 0, ' Wipe clean with a damp cloth; keep dry.', '')),
  4.95 + n % 60,
  (n + 3) / 7e0,
  UNHEX(SHA2(n, 256)),
  '2025-01-01 09:00:00' + INTERVAL n HOUR
FROM numbers WHERE n <= 400;

INSERT INTO orders
SELECT n, 1 + n * 37 % 2000, ELT(1 + n % 7 DIV 2, 'shipped', 'paid', 'placed', 'returned'),
  '2025-01-01 08:00:00' + INTERVAL n * 3067 SECOND
FROM numbers;

INSERT INTO order_items (order_id, line, product_id, quantity, unit_price)
SELECT o.n, l.n, 1 + o.n * l.n * 13 % 400, 1 + (o.n + l.n) % 3, 4.95 + (1 + o.n * l.n * 13 % 400) % 60
FROM numbers o JOIN numbers l ON l.n <= 3 AND l.n <= 1 + o.n % 3;

INSERT INTO payments
SELECT t.order_id, t.order_id, t.total, UNHEX(LEFT(SHA2(t.order_id, 256), 32)),
  o.placed_at + INTERVAL 4000000 + o.id % 997 * 1000 MICROSECOND
FROM order_totals t JOIN orders o ON o.id = t.order_id;

INSERT INTO reviews
SELECT n, 1 + n * 7 % 400, 1 + n % 5, n % 2,
  CONCAT(
    ELT(1 + n % 5, 'Broke in a week', 'Smaller than it looks', 'Does the job', 'Well made', 'Love it'),
    IF(n % 25 = 4, ' 😍 would buy again', '.'))
FROM numbers WHERE n <= 3000;

INSERT INTO coupons
SELECT CONCAT(ELT(1 + n % 3, 'spring', 'welcome', 'friend'), n), 5 * (1 + n % 6), IF(n % 4, '2026-12-31', NULL)
FROM numbers WHERE n <= 150;

INSERT INTO page_views
SELECT '2025-06-01' + INTERVAL n % 30 DAY, CONCAT('/products/', n % 40), IF(n % 6, NULL, 'newsletter')
FROM numbers WHERE n <= 2500;

DROP TABLE numbers;
