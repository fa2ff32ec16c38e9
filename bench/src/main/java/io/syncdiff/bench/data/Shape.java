package io.syncdiff.bench.data;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;

/**
 * A kind of table. Each column's line is its definition, {@code :=} and its value in terms of the row's number {@code
 * n}, four unrelated 32-bit numbers {@code a} to {@code d}, 64 hexadecimal digits {@code h} and {@code revision}.
 */
public enum Shape {
    /** An integer key with small gaps everywhere and a few wide ones. */
    INTEGER("PRIMARY KEY (id), KEY by_customer (customer_id)", """
            id BIGINT NOT NULL := n * 3 + a % 3 + n DIV 700000 * 50000000
            customer_id INT NOT NULL := b % 250000
            status ENUM('new', 'paid', 'shipped', 'returned') NOT NULL := 1 + c % 4
            total DECIMAL(12, 2) NOT NULL := d % 100000 / 100
            email VARCHAR(80) NOT NULL := CONCAT(LEFT(h, 6 + a % 10), '@example.com')
            note VARCHAR(200) := IF(b % 3 = 0, NULL, CONCAT('Lieferung für Tür ', RIGHT(h, c % 50)))
            created_at DATETIME NOT NULL := '2020-01-01' + INTERVAL n * 7 SECOND
            """),
    COMPOSITE("PRIMARY KEY (tenant_id, day, position)", """
            tenant_id INT NOT NULL := FLOOR(SQRT(n DIV 400))
            day DATE NOT NULL := '1990-01-01' + INTERVAL n DIV 400 DAY
            position INT NOT NULL := n % 400
            sku VARCHAR(24) NOT NULL := CONCAT('SKU-', UPPER(LEFT(h, 8)))
            quantity SMALLINT NOT NULL := 1 + a % 40
            price DECIMAL(10, 2) NOT NULL := b % 50000 / 100
            weight DOUBLE := IF(c % 10 = 0, NULL, (1 + c % 90000) / 1000e0)
            warehouse CHAR(3) NOT NULL := ELT(1 + d % 4, 'AMS', 'FRA', 'LIS', 'OSL')
            updated_at TIMESTAMP(3) NULL := '2021-01-01' + INTERVAL d * 20000 MICROSECOND
            """),
    /** Random UUIDs as text, inserted in no order. */
    TEXT("PRIMARY KEY (id)", """
            id VARCHAR(36) NOT NULL := CONCAT_WS('-', LEFT(h, 8), MID(h, 9, 4), MID(h, 13, 4), MID(h, 17, 4), MID(h, 21, 12))
            name VARCHAR(60) NOT NULL := CONCAT(ELT(1 + a % 5, 'Ana', 'Björn', 'Chen', 'Dmitri', 'Émile'), ' ', RIGHT(h, 4 + b % 9))
            country CHAR(2) NOT NULL := ELT(1 + c % 6, 'BR', 'CN', 'DE', 'FR', 'IN', 'US')
            balance BIGINT NOT NULL := d % 10000000
            verified TINYINT(1) NOT NULL := b % 2
            born DATE := IF(a % 7 = 0, NULL, '1950-01-01' + INTERVAL c % 20000 DAY)
            last_login DATETIME NOT NULL := '2022-01-01' + INTERVAL d % 90000000 SECOND
            """),
    /** About 4 kB a row. */
    WIDE("PRIMARY KEY (id)", """
            id BIGINT NOT NULL := n
            owner_id INT NOT NULL := a % 50000
            folder_id INT := IF(b % 5 = 0, NULL, b % 9000)
            title VARCHAR(200) NOT NULL := CONCAT('Résumé ', LEFT(h, 10 + c % 50))
            slug VARCHAR(80) NOT NULL := RIGHT(h, 20)
            language CHAR(2) NOT NULL := ELT(1 + d % 3, 'de', 'en', 'fr')
            score DOUBLE NOT NULL := (1 + a % 100000) / 7e0
            ratio FLOAT NOT NULL := (1 + b % 1000) / 1000e0
            price DECIMAL(14, 4) NOT NULL := c % 10000000 / 10000
            views BIGINT NOT NULL := d
            published DATE NOT NULL := '2015-01-01' + INTERVAL a % 4000 DAY
            edited_at DATETIME(6) NOT NULL := '2020-01-01' + INTERVAL b * 30011 MICROSECOND
            attributes JSON NOT NULL := JSON_OBJECT('id', n, 'tags', JSON_ARRAY(LEFT(h, 6), MID(h, 7, 9), 'new'), 'size', JSON_OBJECT('w', a % 4000, 'h', b % 3000), 'summary', REPEAT(LEFT(h, 30), 2 + c % 12))
            body TEXT NOT NULL := REPEAT(CONCAT(LEFT(h, 40), ' naïve '), 5 + d % 30)
            thumbnail BLOB := IF(a % 8 = 0, NULL, REPEAT(UNHEX(h), 20 + b % 120))
            """),
    KEYLESS("", """
            device BIGINT NOT NULL := a
            sequence INT NOT NULL := n
            logged_at DATETIME NOT NULL := '2023-01-01' + INTERVAL n SECOND
            level VARCHAR(8) NOT NULL := ELT(1 + b % 4, 'debug', 'info', 'warning', 'error')
            message VARCHAR(200) := IF(c % 20 = 0, NULL, CONCAT('request ', LEFT(h, 8 + d % 50)))
            """);

    private final String keys;
    private final String columns;

    Shape(String keys, String columns) {
        this.keys = keys;
        this.columns = columns + "revision INT NOT NULL := revision";
    }

    /** The name in lower case. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The columns' names, with commas between them. */
    public String columnNames() {
        return columns.lines().map(line -> line.substring(0, line.indexOf(' '))).collect(joining(", "));
    }

    String createTable(String table, String moreKeys) {
        return "CREATE TABLE %s (%s%s%s)".formatted(table, part(0), keys.isEmpty() ? "" : ", " + keys, moreKeys);
    }

    String selectList() {
        return part(1);
    }

    private String part(int index) {
        return columns.lines()
                .map(line -> List.of(line.split(" := ", 2)).get(index))
                .collect(joining(", "));
    }
}
