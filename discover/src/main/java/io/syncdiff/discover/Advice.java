package io.syncdiff.discover;

import static io.syncdiff.core.config.ConfigException.require;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multimaps;
import io.syncdiff.core.Route;
import io.syncdiff.core.config.ConfigException;
import io.syncdiff.core.pairing.Router;
import io.syncdiff.discover.Matches.Basis;
import io.syncdiff.model.Index;
import io.syncdiff.model.Location;
import io.syncdiff.model.Printable;
import io.syncdiff.model.Table;
import io.syncdiff.model.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Asks a model for routes for the leftover tables. It sends names, column types and keys: no row, default, address or
 * account. A route that passes becomes matches, from which rules are made and proved like all others.
 */
final class Advice {
    private static final int ATTEMPTS = 3;
    private static final int MOST_LINES = 300;
    private static final int MOST_ROUTES = 1_000;
    private static final String INSTRUCTIONS = """
            You map the tables of MySQL source databases to the tables of a target database that they were migrated to. \
            Several source tables may be shards of one target table. Answer with JSON alone, in this form:
            {"routes": [{"schema-pattern": "", "table-pattern": "", "target-schema": "", "target-table": ""}]}
            A pattern is a name, a glob with *, ? and [0-9], or ~ and an RE2 expression. A route must catch only listed \
            source tables, and lead them to a listed target table. Leave out backups, and all that you are unsure of.""";

    private final ModelEndpoint model;
    private final Inventory inventory;
    private final Survey survey;
    private final Matches matches;
    private final Set<Location> open;

    Advice(ModelEndpoint model, Inventory inventory, Survey survey, Matches matches) {
        this.model = model;
        this.inventory = inventory;
        this.survey = survey;
        this.matches = matches;
        open = matches.leftovers().stream().map(Leftover::table).collect(toCollection(LinkedHashSet::new));
    }

    /** Adds the matches that pass, and returns notes on how it went. */
    List<String> seek() {
        if (open.isEmpty()) {
            return List.of("No source table was left over, so the model was not asked.");
        }
        List<String> messages = new ArrayList<>(List.of(INSTRUCTIONS, question()));
        List<String> notes = new ArrayList<>();
        try {
            for (int attempt = 1; attempt <= ATTEMPTS; attempt++) {
                String reply = model.reply(messages);
                List<String> errors = judge(reply);
                if (errors.isEmpty()) {
                    break;
                }
                messages.add(reply);
                messages.add("The proof failed. Correct these routes or leave them out:\n" + String.join("\n", errors));
                if (attempt == ATTEMPTS) {
                    notes.add("What the model proposed still failed the proof after " + ATTEMPTS
                            + " attempts. Only routes that passed are used.");
                }
            }
        } catch (IOException e) {
            notes.add(
                    "The model " + model + " gave no answer: " + e.getMessage() + ". Check its address, name and key.");
        }
        notes.add("The model matched " + (open.size() - matches.leftovers().size()) + " of the " + open.size()
                + " source tables that were left over.");
        return notes;
    }

    private String question() {
        Set<TableName> taken = matches.sourcesByTarget().keySet();
        Stream<String> sources = Multimaps.asMap(Multimaps.index(
                        open, source -> List.of(Names.family(source.table()), definition(survey.source(source)))))
                .values()
                .stream()
                .map(family -> Names.few(
                                family.stream().map(Location::table).distinct().toList()) + " "
                        + definition(survey.source(family.get(0))));
        Stream<String> targets = survey.targets().values().stream()
                .sorted(Comparator.comparing(table -> taken.contains(table.name())))
                .map(table -> table.name() + " " + definition(table)
                        + (taken.contains(table.name()) ? " already has source tables" : ""));
        return "Source tables without a target:\n" + lines(sources) + "\n\nTarget tables:\n" + lines(targets);
    }

    private static String lines(Stream<String> lines) {
        return lines.limit(MOST_LINES).map(Printable::of).collect(joining("\n"));
    }

    private static String definition(Table table) {
        return Stream.concat(
                        table.columns().stream()
                                .map(column ->
                                        column.name() + " " + column.type().name()),
                        table.indexes().stream()
                                .filter(Index::unique)
                                .map(index -> "UNIQUE "
                                        + index.parts().stream()
                                                .map(Index.Part::column)
                                                .toList()))
                .collect(joining(", ", "(", ")"));
    }

    /** Takes each route that passes, and returns what is wrong with the others. */
    private List<String> judge(String reply) {
        JsonNode routes;
        try {
            // Models put prose or a code fence around their JSON.
            routes = new ObjectMapper()
                    .readTree(reply.substring(Math.max(0, reply.indexOf('{'))))
                    .path("routes");
        } catch (JsonProcessingException e) {
            return List.of("The answer is not JSON.");
        }
        if (!routes.isArray() || routes.size() > MOST_ROUTES) {
            return List.of("The answer needs a list named \"routes\", of at most " + MOST_ROUTES + " routes.");
        }
        List<String> errors = new ArrayList<>();
        Map<Location, Set<TableName>> proposed = new LinkedHashMap<>();
        for (JsonNode route : routes) {
            try {
                prove(Route.tables(
                                route.path("schema-pattern").asText(""),
                                route.path("table-pattern").asText(""),
                                route.path("target-schema").asText(""),
                                route.path("target-table").asText("")))
                        .forEach((source, target) -> proposed.computeIfAbsent(source, key -> new TreeSet<>())
                                .add(target));
            } catch (ConfigException e) {
                errors.add(route + ": " + e.getMessage());
            }
        }
        proposed.forEach((source, targets) -> {
            if (targets.size() == 1) {
                matches.add(source, Iterables.getOnlyElement(targets), Basis.MODEL);
            } else if (errors.size() < MOST_LINES) {
                errors.add("Several routes catch " + source.table() + ", and lead to " + targets + ".");
            }
        });
        return errors;
    }

    /** Where the router takes the tables that a route catches, on all sources. */
    private Map<Location, TableName> prove(Route route) {
        Router router = new Router(List.of(route));
        Map<Location, TableName> caught = new LinkedHashMap<>();
        inventory.sourceTables().forEach((instance, names) -> {
            for (TableName name : names) {
                if (router.route(name).isEmpty()) {
                    continue;
                }
                Location source = new Location(instance, name);
                TableName target = router.target(name).orElseThrow();
                // Names from schemas that the user did not choose stay here.
                require(survey.sources().containsKey(source), "It catches tables that are not listed.");
                require(open.contains(source), "It catches " + name + ", which has a target already.");
                require(survey.targets().containsKey(target), "The target has no table " + target + ".");
                require(
                        Likeness.isClose(survey.source(source), survey.target(target)),
                        target + " lacks half or more of the columns of " + name + ".");
                caught.put(source, target);
            }
        });
        require(!caught.isEmpty(), "It catches no table.");
        return caught;
    }
}
