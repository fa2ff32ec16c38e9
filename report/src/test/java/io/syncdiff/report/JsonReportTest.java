package io.syncdiff.report;

import static io.syncdiff.report.Rows.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.syncdiff.model.DiffException;
import io.syncdiff.model.KeyRange;
import io.syncdiff.model.RowDifference;
import io.syncdiff.model.TableName;
import io.syncdiff.model.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonReportTest {
    private final ObjectMapper mapper = new ObjectMapper();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thePublishedSchemaDescribesEveryField(boolean redact) throws IOException {
        Reports.write(Results.mixed(Results.HOSTILE, Results.HOSTILE), folder, redact);
        JsonNode published =
                mapper.readTree(Path.of("../docs/report.schema.json").toFile());
        forbidOtherFields(published);
        var schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(published);
        JsonNode report = mapper.readTree(folder.resolve(Reports.JSON).toFile());

        assertThat(schema.validate(report)).isEmpty();
        assertThat(report.at("/tables/0/table").asText()).isEqualTo(Results.HOSTILE);
        assertThat(report.at("/tables/0/changed").asLong()).isEqualTo(2);

        ((ObjectNode) report.at("/tables/0/diagnosis/causes/0")).put("undocumented", 1);
        assertThat(schema.validate(report)).hasSize(1);
    }

    @Test
    void aSavedReportGivesBackTheRangesToLookAtAgain() {
        Reports.write(Results.mixed("a.b", "x"), folder, false);

        SavedReport saved = SavedReport.read(folder);

        assertThat(saved.verdict()).isEqualTo(Verdict.DIFFERENT);
        SavedReport.Table damaged = saved.tables().get(0);
        assertThat(damaged.name()).isEqualTo(new TableName("shop", "a.b"));
        assertThat(damaged.splitKey()).containsExactly("id");
        assertThat(damaged.ranges()).hasSize(2).startsWith(new KeyRange(null, Results.BOUND));
        assertThat(saved.tables().get(1).ranges()).isEmpty();
        assertThat(saved.tables().get(2).ranges()).containsExactly(KeyRange.ALL);
    }

    @Test
    void aRedactedReportSendsTheReaderOverTheWholeTable() {
        Reports.write(Results.mixed("a", "x"), folder, true);
        assertThat(SavedReport.read(folder).tables().get(0).ranges()).containsExactly(KeyRange.ALL);
    }

    @Test
    void aMissingDamagedOrNewerReportIsRefusedWithItsCause() throws IOException {
        assertUnreadable("there is no such file");
        Reports.write(Results.mixed("a", "x"), folder, false);
        Path file = folder.resolve(Reports.JSON);
        String whole = Files.readString(file);
        for (String damaged :
                List.of("", "[]", "{}", whole.substring(0, whole.length() - 9), whole.replace("AAAABj", "AA"))) {
            Files.writeString(file, damaged);
            assertUnreadable("it is damaged");
        }
        Files.writeString(file, whole.replace("\"formatVersion\": 1", "\"formatVersion\": 2"));
        assertUnreadable("its format is version 2");
    }

    @Test
    void rowLinesHoldEachDifferenceExactly() throws IOException {
        assertThat(rowLines(false).replace('"', '\'')).isEqualTo("""
                {'table':'shop.t','kind':'changed','columns':['n'],'key':{'id':'1'},\
                'source':{'id':'1','n':'9007199254740993','b':'0x0AFF'},'target':{'id':'1','n':null,'b':'0x0AFF'}}
                {'table':'shop.t','kind':'extra','key':{'id':'2'},'target':{'id':'2','n':null,'b':null}}
                {'table':'shop.t','kind':'conflict','shards':[{'instance':'old','schema':'shop','table':'t'},\
                {'instance':'old2','schema':'shop','table':'t'}],'withheld':'several shards hold this key',\
                'key':{'id':'3'},'sources':[{'id':'3','n':'4','b':null},{'id':'3','n':'5','b':null}]}
                """);
        assertThat(Files.getPosixFilePermissions(folder.resolve(Reports.ROW_LINES)))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void redactedRowLinesHoldNoKeyOrValue() throws IOException {
        assertThat(rowLines(true))
                .hasLineCount(3)
                .contains("\"columns\":[\"n\"]")
                .doesNotContain("\"id\"", "9007");
    }

    private String rowLines(boolean redact) throws IOException {
        Rows rows = Rows.of(column("n", "bigint"), column("b", "blob"));
        byte[] bytes = {10, -1};
        try (RowLines lines = RowLines.open(folder, redact)) {
            lines.write(rows.changed(1, 9007199254740993L, bytes, null, bytes));
            lines.write(rows.extra(2));
            lines.write(new RowDifference.Conflict(
                    List.of(rows.sharded().row(1, 3, 4), rows.sharded().row(2, 3, 5))));
            assertThat(folder.resolve(Reports.ROW_LINES)).doesNotExist();
        }
        return Files.readString(folder.resolve(Reports.ROW_LINES));
    }

    private void assertUnreadable(String reason) {
        assertThatThrownBy(() -> SavedReport.read(folder))
                .isInstanceOf(DiffException.class)
                .hasMessageContaining(reason);
    }

    private static void forbidOtherFields(JsonNode schema) {
        schema.forEach(JsonReportTest::forbidOtherFields);
        if (schema.has("required")) {
            ((ObjectNode) schema).put("additionalProperties", false);
        }
    }
}
