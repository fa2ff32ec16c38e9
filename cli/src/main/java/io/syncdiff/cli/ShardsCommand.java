package io.syncdiff.cli;

import io.syncdiff.core.Diff;
import io.syncdiff.model.Printable;
import io.syncdiff.schema.shard.ShardVersions;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        description = "List each table's schema versions across its shards, their join and any conflict.",
        footer = "%nExit status: 0 if all versions join and the target has no difference, else 1.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ShardsCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private ComparisonOptions options;

    @Override
    public Integer call() {
        List<ShardVersions> tables;
        try (Diff diff = options.builder().build()) {
            tables = diff.shardVersions();
        }
        PrintWriter out = Terminal.of(spec).out();
        tables.forEach(table -> table.describe().forEach(line -> out.println(Printable.of(line))));
        return tables.stream().allMatch(ShardVersions::isSound) ? ExitStatus.EQUAL : ExitStatus.DIFFERENT;
    }
}
