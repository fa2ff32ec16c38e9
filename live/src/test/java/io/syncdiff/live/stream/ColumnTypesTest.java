package io.syncdiff.live.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.syncdiff.live.EachLog;
import io.syncdiff.live.Logged;
import io.syncdiff.testkit.Flavor;
import io.syncdiff.testkit.Schema;
import io.syncdiff.testkit.Server;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.assertj.core.api.SoftAssertions;

/** Every type of column, decoded from the log, against what {@code SELECT} gives. */
class ColumnTypesTest {
    private static final int ROWS = 5;

    /** A column, the expression that reads it as the stream should spell it, and values for its first rows. */
    private record Sample(String type, String read, List<String> values) {}

    @EachLog
    void valuesAreDecodedByTheDefinition(Server server) {
        check(server, "", samples(server));
    }

    @EachLog
    void valuesAreDecodedByLoggedMetadata(Server server) {
        assumeTrue(server.flavor() != Flavor.MYSQL57);
        Logged.with(server, "binlog_row_metadata", "FULL", () -> check(server, "", samples(server)));
    }

    @EachLog
    void compressedTransactionsAreDecodedAlike(Server server) {
        assumeTrue(Logged.isModern(server));
        check(server, "SET binlog_transaction_compression = ON", samples(server));
    }

    @EachLog
    void timesInTheOldFormatAreDecoded(Server server) {
        assumeTrue(server.flavor() == Flavor.MARIA);
        List<Sample> old = List.of(
                text("TIME", "'-838:59:59'", "'-01:00:00'", "'12:34:56'"),
                text("DATETIME", "0", "'9999-12-31 23:59:59'"),
                text("TIMESTAMP", "0", "'2038-01-19 03:14:07'"));
        Logged.with(server, "mysql56_temporal_format", "OFF", () -> check(server, "", old));
    }

    @EachLog
    void rowLargerThanOnePacketArrivesWhole(Server server) {
        try (Schema schema = server.newSchema()) {
            schema.execute("CREATE TABLE t (b LONGBLOB, n INT)");
            RowImage row = Streams.changes(
                            Streams.of(schema, "INSERT INTO t VALUES (CONCAT(REPEAT('x', 17000000), 'y'), 7)"))
                    .get(0)
                    .after();
            byte[] value = (byte[]) row.value("b");
            assertThat(value.length).isEqualTo(17_000_001);
            assertThat(value[17_000_000]).isEqualTo((byte) 'y');
            assertThat(row.value("n")).isEqualTo(7L);
        }
    }

    private static List<Sample> samples(Server server) {
        List<Sample> all = new ArrayList<>(List.of(
                text("YEAR", "1901", "2155"),
                new Sample("YEAR", "% + 0", List.of("0")),
                new Sample("BIT(1)", "% + 0", List.of("0", "1")),
                new Sample("BIT(13)", "% + 0", List.of("8191", "256")),
                new Sample("BIT(64)", "% + 0", List.of("18446744073709551615", "1")),
                text("DECIMAL(65,30)", "-" + "9".repeat(35) + "." + "9".repeat(30), "0", "0." + "0".repeat(29) + "1"),
                text("DECIMAL(10,0) UNSIGNED", "9999999999", "0"),
                text("DECIMAL(5,5)", "-0.00001", "0.99999"),
                new Sample("FLOAT", "CONCAT(% + 0e0)", List.of("1.1", "-3.40282e38", "1e-40")),
                text("DOUBLE", "0.1", "-1.7976931348623157e308", "5e-324"),
                text("DATE", "0", "'2020-00-00'", "'9999-12-31'", "'0001-01-01'"),
                binary("POINT", "POINT(1, 2)"),
                binary("GEOMETRY", "ST_GeomFromText('LINESTRING(0 0, 1 1)')"),
                binary("BINARY(5)", "x'6100'", "x''", "x'2020202020'"),
                binary("VARBINARY(300)", "x'ff0000'", "x''"),
                binary("TINYBLOB", "x'00'"),
                binary("MEDIUMBLOB", "REPEAT(x'fe', 70000)"),
                text("CHAR(255)", "'😀 '", "REPEAT('é', 255)", "''"),
                text("CHAR(3) CHARSET latin1", "'é€'", "_latin1 x'81'"),
                text("VARCHAR(10) CHARSET utf16", "'a😀 '"),
                text("CHAR(4) CHARSET ucs2", "'é'"),
                text("VARCHAR(10) CHARSET sjis", "'日本'"),
                text("VARCHAR(100) CHARSET cp1251", "'Привет'"),
                text("TINYTEXT CHARSET utf8", "'ß'"),
                text("LONGTEXT", "REPEAT('😀', 20000)"),
                text("ENUM('a', 'é''b', 'c,d') CHARSET latin1", "2", "3", "0"),
                text("ENUM(" + labels(300) + ")", "300", "1"),
                text("SET('x', 'ü', 'z')", "7", "0", "2"),
                text("SET(" + labels(64) + ")", "'l1,l64'")));
        for (String type : List.of("TINYINT", "SMALLINT", "MEDIUMINT", "INT", "BIGINT")) {
            // Outside strict mode these become each type's ends.
            all.add(text(type, "-9223372036854775808", "9223372036854775807", "-1"));
            all.add(text(type + " UNSIGNED", "18446744073709551615", "0"));
        }
        for (int scale = 0; scale <= 6; scale++) {
            all.add(text(
                    "TIME(" + scale + ")",
                    "'-838:59:59'",
                    "'-01:00:00'",
                    "'-00:00:00.123441'",
                    "'-12:34:56.100001'",
                    "'100:00:01.01'"));
            all.add(text(
                    "DATETIME(" + scale + ")", "0", "'9999-12-31 23:59:59.444444'", "'2020-00-05 00:00:00.000001'"));
            all.add(text("TIMESTAMP(" + scale + ")", "0", "'2038-01-19 03:14:06.123441'", "'1970-01-01 00:00:01'"));
        }
        if (server.flavor() == Flavor.MARIA) {
            all.add(text("UUID", "'123e4567-e89b-12d3-a456-426655440000'", "'0189f7e0-0000-7000-8000-000000000000'"));
            all.add(new Sample("INET6", "HEX(%)", List.of("'2001:db8::'", "'::ffff:192.0.2.1'")));
            all.add(new Sample("INET4", "HEX(%)", List.of("'192.0.2.0'")));
            all.add(text("JSON", "'{\"a\":  1}'"));
        } else {
            all.add(text(
                    "JSON",
                    "'{\"b\":[1,-2.5,true,null,18446744073709551615],\"aa\":\"é\\\\n\"}'",
                    "JSON_ARRAY(TIMESTAMP'2020-01-02 03:04:05.000060', TIME'-01:00:00.5', DATE'2020-01-02')",
                    "JSON_ARRAY(x'cafe', 1.50)",
                    "'null'"));
        }
        if (server.flavor() == Flavor.MYSQL9) {
            all.add(binary("VECTOR(3)", "STRING_TO_VECTOR('[1,2,3]')"));
        }
        // Logged signs and character sets are lists over some of the columns, so a miscount shows at the end.
        all.add(text("VARCHAR(5) CHARSET koi8r", "'Я'"));
        all.add(text("INT UNSIGNED", "4294967295"));
        return all;
    }

    private static void check(Server server, String setting, List<Sample> samples) {
        StringJoiner columns = new StringJoiner(", ", "CREATE TABLE `tä` (id INT PRIMARY KEY, ", ")");
        StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM `tä` ORDER BY id");
        for (int i = 0; i < samples.size(); i++) {
            columns.add("ç" + i + " " + samples.get(i).type() + " NULL");
            select.add(samples.get(i).read().replace("%", "ç" + i));
        }
        StringJoiner insert = new StringJoiner(", ", "INSERT INTO `tä` VALUES ", "");
        for (int row = 0; row < ROWS; row++) {
            StringJoiner values = new StringJoiner(", ", "(" + row + ", ", ")");
            for (Sample sample : samples) {
                values.add(row < sample.values().size() ? sample.values().get(row) : "NULL");
            }
            insert.add(values.toString());
        }
        try (Schema schema = server.newSchema()) {
            schema.execute(columns.toString());
            List<RowChange> changes =
                    Streams.changes(Streams.of(schema, "SET sql_mode = ''", setting, insert.toString()));
            List<List<String>> selected = schema.query(select.toString());
            assertThat(changes).hasSize(ROWS);
            SoftAssertions softly = new SoftAssertions();
            for (int row = 0; row < ROWS; row++) {
                for (int i = 0; i < samples.size(); i++) {
                    Object value = changes.get(row).after().value("ç" + i);
                    String expected = selected.get(row).get(i);
                    if (value instanceof Double) {
                        expected = Double.valueOf(expected).toString();
                    } else if (samples.get(i).type().equals("JSON") && server.flavor() != Flavor.MARIA) {
                        expected = expected.replace(", ", ",").replace("\": ", "\":");
                    }
                    softly.assertThat(show(value)).as(samples.get(i).type()).isEqualTo(expected);
                }
            }
            softly.assertAll();
        }
    }

    private static String show(Object value) {
        if (value instanceof InetAddress address) {
            return show(address.getAddress());
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().withUpperCase().formatHex(bytes);
        }
        return value == null ? "NULL" : value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }

    private static Sample text(String type, String... values) {
        return new Sample(type, "CONVERT(% USING utf8mb4)", List.of(values));
    }

    private static Sample binary(String type, String... values) {
        return new Sample(type, "HEX(%)", List.of(values));
    }

    private static String labels(int count) {
        StringJoiner labels = new StringJoiner(",");
        for (int i = 1; i <= count; i++) {
            labels.add("'l" + i + "'");
        }
        return labels.toString();
    }
}
