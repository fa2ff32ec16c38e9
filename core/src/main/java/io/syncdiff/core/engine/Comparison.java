package io.syncdiff.core.engine;

import static java.util.Objects.requireNonNull;

import io.syncdiff.model.DiffException;
import io.syncdiff.model.Plan;
import io.syncdiff.model.TableName;
import io.syncdiff.mysql.Catalog;
import io.syncdiff.mysql.Connections;
import io.syncdiff.mysql.Definitions;
import io.syncdiff.mysql.Instance;
import io.syncdiff.mysql.RangeCondition;
import io.syncdiff.mysql.SchemaPrefix;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The servers, the selected tables and their plans, for one run. It reads catalogs, and no rows. */
public final class Comparison {
    private final Setup setup;
    private final Instances instances;
    private final Pairing.Pairs pairs;
    private final Definitions definitions = new Definitions();
    private final Catalogs catalogs;
    private final List<SelectedTable> tables;
    private final List<String> gaps = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    /**
     * Connects, pairs the tables and plans each. The comparison is good for as long as the connections are.
     *
     * @throws DiffException if a server cannot be used, or the settings do not fit the databases
     */
    public Comparison(Setup setup, Connections connections) {
        this.setup = setup;
        this.instances = new Instances(setup, connections, notes::add);
        boolean fixed = setup.pairing().isFixed();
        this.pairs = fixed ? setup.pairing().pair(Map.of(), List.of()) : pair(setup.pairing(), instances);
        notes.addAll(pairs.notes());
        this.catalogs = Catalogs.read(instances, pairs.tables(), definitions);
        if (!fixed) {
            ColumnNames.check(pairs.tables(), instances, catalogs);
        }

        Admission admission = new Admission(instances, catalogs, setup, pairs);
        List<TablePair> sorted = pairs.tables().stream()
                .sorted(Comparator.comparing(TablePair::target))
                .toList();
        this.tables = connections.inParallel(sorted, setup.options().threads(), admission::admit);
        List<Pairing.Schema> open = pairs.wildcardSchemas().stream()
                .sorted(Comparator.comparing(Pairing.Schema::instance).thenComparing(Pairing.Schema::name))
                .toList();
        connections
                .inParallel(
                        open, setup.options().threads(), schema -> admission.hidden(schema.instance(), schema.name()))
                .forEach(gap -> gap.ifPresent(gaps::add));
    }

    /** A server may hold far more tables than are compared, so all are listed only where a message needs them for its hint. */
    private static Pairing.Pairs pair(Pairing pairing, Instances instances) {
        try {
            Pairing.Pairs pairs = pair(pairing, instances, pairing.schemas());
            if (pairs.notes().isEmpty()) {
                return pairs;
            }
        } catch (DiffException e) {
            if (e.code() != DiffException.Code.CONFIG) {
                throw e;
            }
        }
        return pair(pairing, instances, List.of(SchemaPrefix.ANY));
    }

    private static Pairing.Pairs pair(Pairing pairing, Instances instances, List<SchemaPrefix> schemas) {
        Map<String, List<TableName>> names = instances.onEach(instance -> Catalog.list(instance, schemas));
        return pairing.pair(
                names, requireNonNull(names.remove(instances.target().name())));
    }

    /** Connections with the timeouts and retries of these settings. The caller closes them. */
    public static Connections connections(Setup setup) {
        return new Connections(
                setup.options().limits().statementTimeout(),
                setup.options().limits().retries(),
                setup.executor());
    }

    public Setup setup() {
        return setup;
    }

    public Instances instances() {
        return instances;
    }

    public Pairing.Pairs pairs() {
        return pairs;
    }

    /** The catalogs as they were when the tables were planned. */
    public Catalogs catalogs() {
        return catalogs;
    }

    /** The catalogs as they are now. */
    public Catalogs readCatalogs() {
        return Catalogs.read(instances, pairs.tables(), definitions);
    }

    /** In name order. */
    public List<SelectedTable> tables() {
        return tables;
    }

    /** What keeps the run as a whole from proving equality. */
    public List<String> gaps() {
        return List.copyOf(gaps);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** Gives {@code NOW()} one value in the ranges of all tables on all servers. */
    public void pinClock(long epochSecond) {
        List<String> ranges = tables.stream()
                .flatMap(table -> Stream.of(
                        table.coverage().sourceRange(), table.coverage().targetRange()))
                .filter(range -> !range.isEmpty())
                .toList();
        if (ranges.isEmpty()) {
            return;
        }
        for (Instance instance : instances.all()) {
            if (!instance.pinClock(epochSecond) && ranges.stream().anyMatch(RangeCondition::readsClock)) {
                throw new DiffException(
                        DiffException.Code.CONFIG,
                        "A range reads the clock, and secure_timestamp on " + instance + " forbids giving all"
                                + " servers one time. Write the time into the range as a literal.");
            }
        }
    }

    /** Why the table has no verdict, if one of its shards waits for a schema change now. */
    public Optional<String> waiting(TableName table) {
        return Admission.waiting(setup, table);
    }

    /** This comparison for people to read. */
    public Plan describe() {
        return new Plan(
                instances.describe(),
                tables.stream()
                        .map(table -> new Plan.Entry(
                                table.name(),
                                table.sources(),
                                table.pair().onTarget(),
                                table.plan() == null ? null : table.plan().method(),
                                table.coverage().gaps()))
                        .toList(),
                gaps,
                notes);
    }
}
