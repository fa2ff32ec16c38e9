package io.syncdiff.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import io.syncdiff.model.Cause;
import io.syncdiff.model.Cluster;
import io.syncdiff.model.Coverage;
import io.syncdiff.model.Diagnosis;
import io.syncdiff.model.DiffResult;
import io.syncdiff.model.Finding;
import io.syncdiff.model.Key;
import io.syncdiff.model.Method;
import io.syncdiff.model.Region;
import io.syncdiff.model.RepairCounts;
import io.syncdiff.model.Sample;
import io.syncdiff.model.ServerInfo;
import io.syncdiff.model.TableResult;
import java.io.IOException;
import java.io.Writer;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code report.json}, as {@code docs/report.schema.json} describes it. */
final class JsonReport {
    /** Goes up when a field is removed or changes its meaning. */
    static final int FORMAT_VERSION = 1;

    private JsonReport() {}

    static void write(DiffResult result, boolean redacted, Writer out) throws IOException {
        JsonGenerator generator = new JsonFactory().createGenerator(out);
        generator.setPrettyPrinter(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("")
                .withObjectEmptySeparator("")));
        generator.writeStartObject();
        new JsonOut(generator)
                .number("formatVersion", FORMAT_VERSION)
                .text("verdict", result.verdict().label())
                .text("structureVerdict", result.structureVerdict().label())
                .text("mode", Words.label(result.mode()))
                .flag("resumed", result.resumed())
                .flag("redacted", redacted)
                .text("began", result.began())
                .text("ended", result.ended())
                .object("totals", result.counts(), JsonOut::counts)
                .texts("gaps", result.gaps())
                .texts("notes", result.notes())
                .text("fixFolder", result.fixFolder())
                .objects("servers", result.servers(), JsonReport::server)
                .objects("objectFindings", result.objectFindings(), JsonReport::finding)
                .objects("tables", result.tables(), (json, table) -> table(json, table, redacted));
        generator.writeEndObject();
        generator.writeRaw('\n');
        generator.flush();
    }

    private static void server(JsonOut json, ServerInfo server) throws IOException {
        json.text("name", server.name())
                .text("side", Words.label(server.side()))
                .text("address", server.address())
                .text("user", server.user())
                .text("version", server.version())
                .text("snapshot", server.snapshot());
    }

    private static void finding(JsonOut json, Finding finding) throws IOException {
        json.text("kind", finding.kind().label())
                .text("grade", Words.label(finding.grade()))
                .flag("accepted", finding.accepted())
                .text("object", finding.object())
                .text("subject", finding.subject())
                .text("message", finding.message())
                .text("remedy", finding.remedy());
    }

    private static void table(JsonOut json, TableResult table, boolean redacted) throws IOException {
        List<Region> regions =
                table.regions().stream().filter(region -> !region.isEqual()).toList();
        json.text("name", table.name())
                .text("schema", table.name().schema())
                .text("table", table.name().table())
                .text("verdict", table.verdict().label())
                .text("dataVerdict", table.dataVerdict().label())
                .flag("skipped", table.skipped())
                .flag("onTarget", table.onTarget())
                .counts(table.counts())
                .objects("sources", table.sources(), JsonOut::location)
                .object("method", table.method(), JsonReport::method)
                .object("coverage", table.coverage(), JsonReport::coverage)
                .objects("findings", table.findings(), JsonReport::finding)
                .objects("regions", regions, (inner, region) -> region(inner, region, redacted))
                .object("diagnosis", table.diagnosis(), JsonReport::diagnosis)
                .object("repairs", table.repairs(), JsonReport::repairs);
    }

    private static void method(JsonOut json, Method method) throws IOException {
        json.texts("identity", method.identity())
                .texts("splitKey", method.splitKey())
                .text("splitter", method.splitter())
                .text("checksum", Words.label(method.checksum()))
                .text("digest", method.digest());
    }

    private static void coverage(JsonOut json, Coverage coverage) throws IOException {
        json.texts("ignoredColumns", coverage.ignoredColumns())
                .texts("partlyVerifiedColumns", coverage.partlyVerifiedColumns())
                .objects("laggingShards", coverage.laggingShards(), JsonOut::location)
                .numbers("tolerances", coverage.tolerances())
                .text("sourceRange", coverage.sourceRange())
                .text("targetRange", coverage.targetRange())
                .texts("gaps", coverage.gaps())
                .flag("sourceWritten", coverage.sourceWritten())
                .flag("targetWritten", coverage.targetWritten());
    }

    private static void region(JsonOut json, Region region, boolean redacted) throws IOException {
        if (!redacted) {
            json.text("low", base64(region.range().low()))
                    .text("high", base64(region.range().high()))
                    .text("upTo", region.upTo());
        }
        json.flag("complete", region.complete()).counts(region.counts());
    }

    private static @Nullable String base64(@Nullable Key key) {
        return key == null ? null : Base64.getEncoder().encodeToString(key.toBytes());
    }

    private static void diagnosis(JsonOut json, Diagnosis diagnosis) throws IOException {
        json.numbers("changesByColumn", diagnosis.changesByColumn())
                .objects("causes", diagnosis.causes(), JsonReport::cause)
                .number("unexplained", diagnosis.unexplained())
                .objects("clusters", diagnosis.clusters(), JsonReport::cluster)
                .objects("samples", diagnosis.samples(), JsonReport::sample);
    }

    private static void cause(JsonOut json, Cause cause) throws IOException {
        json.text("pattern", cause.pattern().label())
                .text("column", cause.column())
                .text("description", cause.description())
                .number("rows", cause.rows())
                .object("example", cause.example(), JsonReport::example);
    }

    private static void example(JsonOut json, Cause.Example example) throws IOException {
        json.text("key", example.key()).text("source", example.source()).text("target", example.target());
    }

    private static void cluster(JsonOut json, Cluster cluster) throws IOException {
        json.number("first", cluster.first())
                .number("last", cluster.last())
                .number("missing", cluster.missing())
                .number("changed", cluster.changed())
                .text("keys", cluster.keys());
    }

    private static void sample(JsonOut json, Sample sample) throws IOException {
        json.text("kind", sample.kind().label())
                .text("key", sample.key())
                .objects("shards", sample.shards(), JsonOut::location)
                .objects("cells", sample.cells(), JsonReport::cell);
    }

    private static void cell(JsonOut json, Sample.Cell cell) throws IOException {
        json.text("column", cell.column()).text("source", cell.source()).text("target", cell.target());
    }

    private static void repairs(JsonOut json, RepairCounts repairs) throws IOException {
        json.number("repaired", repairs.repaired())
                .number("forReview", repairs.forReview())
                .numbers("withheld", repairs.withheld());
    }
}
