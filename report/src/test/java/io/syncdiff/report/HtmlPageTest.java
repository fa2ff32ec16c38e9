package io.syncdiff.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.syncdiff.model.Checksum;
import io.syncdiff.model.Counts;
import io.syncdiff.model.Diagnosis;
import io.syncdiff.model.KeyRange;
import io.syncdiff.model.Method;
import io.syncdiff.model.Mode;
import io.syncdiff.model.Printable;
import io.syncdiff.model.Region;
import io.syncdiff.model.RepairCounts;
import io.syncdiff.model.TableResult;
import io.syncdiff.model.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HtmlPageTest {
    @TempDir
    Path folder;

    @Test
    void showsCausesTheMapSamplesAndTheSignOffRecordWithNothingToFetch() throws IOException {
        Reports.write(Results.mixed("orders", "mother"), folder, false);

        Document page = Jsoup.parse(folder.resolve(Reports.HTML));

        assertThat(page.select("h1").text()).isEqualTo("Different");
        assertThat(page.select(".cause h3").eachText())
                .containsExactly("Constant time shift: the target is 8 h later", "Missing tail", "No known pattern");
        assertThat(page.select("rect").stream()
                        .map(box -> box.className() + " " + box.attr("x") + "+" + box.attr("width")))
                .containsExactly("extra sparse 800+200", "changed 0+8", "missing 992+8");
        assertThat(page.select(".samples .source mark").eachText()).startsWith("m", "12");
        assertThat(page.select("#record").text())
                .contains("db1:3306, version 5.7.44", "snapshot 4455", "2027-01-02 08:00:00 UTC", "sha256, ordered")
                .contains("Source written meanwhile shop.orders", "columns ignored: etag", "only rows where id > 0")
                .contains("Unchecked shop.orders_u", "the connection was lost");
        assertThat(page.select("[src], link, [href]:not([href^=#])")).isEmpty();
    }

    @Test
    void theMapFallsBackOnRegionsAndGivesUnreadRowsTheirEstimatedShare() {
        TableResult damaged = Results.damaged("t", "x");
        List<Region> regions = List.of(
                damaged.regions().get(0),
                damaged.regions().get(0),
                damaged.regions().get(1),
                new Region(KeyRange.ALL, "", Counts.NONE, false));
        TableResult halfRead = new TableResult(
                damaged.name(),
                damaged.sources(),
                true,
                false,
                Verdict.DIFFERENT,
                new Counts(900, 900, 0, 0, 4, 0, 0),
                List.of(),
                damaged.coverage(),
                new Method(List.of("id"), List.of("id"), "limit", Checksum.SHA256, true, 2000, 0),
                regions,
                Diagnosis.NONE,
                RepairCounts.NONE);

        assertThat(KeyMap.of(halfRead).stream().map(it -> it.x() + "+" + it.width() + " " + it.description()))
                .containsExactly(
                        "0+100 from the start up to 770077: 4 changed",
                        "450+550 after 770090 to the end: not fully verified");
    }

    @ParameterizedTest
    @CsvSource({
        "Zoë Müller, ZoÃ« MÃ¼ller, Zo[ë] M[ü]ller",
        "2024-05-01 12:00:00, 2024-05-01 20:00:00, 2024-05-01 [12]:00:00",
        "'a b  ', a b, 'a b[  ]'",
        "ok 😀, ok 😁, ok [😀]",
        "ok, okay, ok"
    })
    void marksTheCharactersThatChanged(String value, String other, String expected) {
        assertThat(Span.of(value, other).stream()
                        .map(span -> span.changed() ? "[" + span.text() + "]" : span.text())
                        .collect(Collectors.joining()))
                .isEqualTo(expected);
    }

    @Test
    void hostileNamesAndValuesStayTextInABrowser() throws Exception {
        Reports.write(Results.mixed(Results.HOSTILE, Results.HOSTILE), folder, false);

        JsonNode seen = Chromium.read(folder, """
                seen.foreign = page.querySelectorAll("img, [onerror]").length;
                seen.scripts = page.scripts.length;
                seen.name = texts("#tables .name")[0];
                seen.value = texts(".samples code")[1];
                seen.overflow = page.documentElement.scrollWidth > page.documentElement.clientWidth;
                const background = () => frames[0].getComputedStyle(page.body).backgroundColor;
                seen.themes = [background(), (click("#theme"), background())].sort();
                search("<img src=x");
                seen.found = texts("#tables .name").length;
                """);

        assertThat(seen.get("foreign").asInt()).isZero();
        assertThat(seen.get("scripts").asInt()).isOne();
        assertThat(seen.get("name").asText()).isEqualTo("shop." + Printable.of(Results.HOSTILE));
        assertThat(seen.get("value").asText()).isEqualTo(Printable.of(Results.HOSTILE));
        assertThat(seen.get("overflow").asBoolean()).isFalse();
        assertThat(seen.get("themes")).hasToString("[\"rgb(15, 18, 23)\",\"rgb(245, 246, 248)\"]");
        assertThat(seen.get("found").asInt()).isOne();
    }

    @Test
    void tenThousandTablesCanBePagedSortedAndSearched() throws Exception {
        List<TableResult> tables = IntStream.range(0, 10_000)
                .mapToObj(i -> i % 10 == 3 ? Results.damaged("t" + i, "x") : Results.equal("t" + i, i))
                .toList();
        Reports.write(Results.run(Mode.FULL, tables), folder, false);

        JsonNode seen = Chromium.read(folder, """
                const names = () => texts("#tables .name");
                seen.first = [names().length, names()[0]];
                click("#tables .scroll > .more");
                seen.more = names().length;
                click("[data-sort='3']");
                seen.largest = names()[0];
                click("[data-sort='0']");
                seen.byName = names().slice(9, 11);
                search("T9993 shift");
                seen.found = names();
                click("#tables summary");
                seen.samples = all(".samples tbody").length;
                search("no such table");
                seen.none = texts("#tables .more");
                """);

        assertThat(seen.toString().replace('"', '\''))
                .isEqualTo("{'first':[50,'shop.t3'],'more':100,'largest':'shop.t9999','byName':['shop.t9','shop.t10'],"
                        + "'found':['shop.t9993'],'samples':4,'none':['Nothing matches']}");
    }
}
