-- What migrations leave behind.

DROP TRIGGER coupon_in_capitals;
DROP VIEW order_totals;
DROP FUNCTION with_vat;
ALTER TABLE customers DROP KEY one_account_per_email;
ALTER TABLE payments DROP FOREIGN KEY payment_order;
ALTER TABLE orders ALTER status DROP DEFAULT;
