package io.syncdiff.core.engine;

import io.syncdiff.model.Table;
import io.syncdiff.model.TableStats;
import io.syncdiff.mysql.Instance;
import io.syncdiff.mysql.RangeCondition;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * All that the servers said which a table's plan rests on. Another process gets the very same plan from it, whatever
 * the catalogs and statistics say by then.
 */
public final class Blueprint implements Serializable {
    private static final long serialVersionUID = 1;
    /** A user's condition that leaves less than this share of the rows is worth its own index. */
    private static final int SELECTIVE = 10;

    private final TableOptions options;
    private final List<Part> parts;

    private Blueprint(TableOptions options, List<Part> parts) {
        this.options = options;
        this.parts = parts;
    }

    /** The target is the first member. */
    static Blueprint measure(List<Member> members, TableOptions options) {
        return new Blueprint(options, members.stream().map(Blueprint::measure).toList());
    }

    /** Has the server check the member's range, and takes its word for how many rows that leaves. */
    private static Part measure(Member member) {
        TableStats stats = member.stats();
        long rows = member.range().isEmpty()
                ? stats.rows()
                : RangeCondition.estimate(member.instance(), member.table().name(), member.range())
                        .orElse(stats.rows());
        boolean selective = rows < stats.rows() / SELECTIVE;
        if (selective) {
            stats = new TableStats(rows, rows * stats.bytesPerRow(), stats.nextAutoIncrement(), stats.writeMark());
        }
        return new Part(
                member.instance().name(),
                member.table(),
                stats,
                selective,
                member.range(),
                member.renamed(),
                member.constants());
    }

    /**
     * The plan on other connections.
     *
     * @param instances by name, each joined with {@link Instance#pin()}
     * @param run the options that the first plan was made with
     */
    public TablePlan plan(Function<String, Instance> instances, Options run) {
        return new TablePlanner(this, instances, new Fit(members(instances), options), run).plan();
    }

    TableOptions options() {
        return options;
    }

    List<Member> members(Function<String, Instance> instances) {
        return parts.stream()
                .map(part -> new Member(
                        instances.apply(part.instance()),
                        part.table(),
                        part.stats(),
                        part.range(),
                        part.renamed(),
                        part.constants()))
                .toList();
    }

    boolean isSelective(int member) {
        return parts.get(member).selective();
    }

    private record Part(
            String instance,
            Table table,
            TableStats stats,
            boolean selective,
            String range,
            Map<String, String> renamed,
            Map<String, String> constants)
            implements Serializable {}
}
