package io.syncdiff.repair;

import com.google.common.base.CharMatcher;
import io.syncdiff.model.TableName;
import io.syncdiff.mysql.ServerFacts;
import io.syncdiff.mysql.write.SessionScript;
import io.syncdiff.mysql.write.TargetTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Names and opens the files of one table. */
record TableFiles(Path folder, int number, TargetTable target) {
    private static final CharMatcher UNSAFE = CharMatcher.inRange('a', 'z')
            .or(CharMatcher.inRange('A', 'Z'))
            .or(CharMatcher.inRange('0', '9'))
            .or(CharMatcher.anyOf("_-"))
            .negate();

    /**
     * Opens the file of an action.
     *
     * @param fires the triggers that {@code apply} would fire with it
     * @param clientFires those that the stock client would fire as well
     */
    FixWriter open(Action action, Set<Action> fires, Set<Action> clientFires, boolean review) {
        TableName table = target.table().name();
        ServerFacts facts = target.server().facts();
        SessionScript session = new SessionScript(facts);
        List<String> before = new ArrayList<>(session.enter());
        List<String> after = new ArrayList<>(List.of(session.leave()));
        if (!review) {
            Set<Action> events = EnumSet.copyOf(fires);
            events.addAll(clientFires);
            before.addAll(session.refuseTriggers(
                    table, events.stream().map(Action::name).toList()));
            after.addAll(session.endRefusal());
        }
        String step =
                switch (action) {
                    case DELETE -> "1-";
                    case UPDATE -> "2-";
                    case INSERT -> "3-";
                };
        return new FixWriter(
                (review ? FixFolder.reviewFolder(folder) : folder)
                        .resolve(stem() + step + action.name().toLowerCase(Locale.ROOT) + ".sql"),
                new FixHeader(
                        table,
                        action,
                        fires,
                        target.layout().identity().size(),
                        target.isTransactional(),
                        FixHeader.fingerprint(facts),
                        facts.address()),
                before,
                after);
    }

    Path withheldList() {
        return FixFolder.reviewFolder(folder).resolve(stem() + "withheld.txt");
    }

    /** The number keeps apart the names that look alike here. */
    private String stem() {
        TableName table = target.table().name();
        return String.format(
                Locale.ROOT,
                "%05d-%s.%s.",
                number,
                UNSAFE.replaceFrom(table.schema(), '_'),
                UNSAFE.replaceFrom(table.table(), '_'));
    }
}
