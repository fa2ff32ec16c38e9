package io.syncdiff.repair;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import io.syncdiff.model.Row;
import io.syncdiff.mysql.write.ColumnWriter;
import java.util.Arrays;
import java.util.List;

/** A hash of the values that an insert names, which the server and Java compute alike. */
final class RowHash {
    static final int DIGITS = 32;

    private final List<ColumnWriter> columns;
    private final int[] inserted;

    RowHash(RowStatements statements) {
        this.columns = statements.target().columns();
        this.inserted = statements.inserted();
    }

    String sql() {
        return Arrays.stream(inserted)
                .mapToObj(i -> columns.get(i).print())
                .collect(joining(", ", "CAST(LEFT(SHA2(CONCAT_WS(',', ", "), 256), " + DIGITS + ") AS BINARY)"));
    }

    String of(Row row) {
        String text = Arrays.stream(inserted)
                .mapToObj(i -> columns.get(i).print(row.cell(i), row.state(i)))
                .collect(joining(","));
        return Hashing.sha256().hashString(text, US_ASCII).toString().substring(0, DIGITS);
    }
}
