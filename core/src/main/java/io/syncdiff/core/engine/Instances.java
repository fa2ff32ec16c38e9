package io.syncdiff.core.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.syncdiff.model.Location;
import io.syncdiff.model.ServerInfo;
import io.syncdiff.model.Side;
import io.syncdiff.mysql.Connections;
import io.syncdiff.mysql.Endpoint;
import io.syncdiff.mysql.Instance;
import io.syncdiff.mysql.Privileges;
import io.syncdiff.mysql.TiDbSnapshots;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The connected databases of one run. */
public final class Instances {
    private final Connections connections;
    private final Map<String, Instance> byName = new LinkedHashMap<>();
    private final Map<String, Privileges> privileges = new HashMap<>();
    private final Instance target;
    private final Map<String, String> snapshots;

    /** Connects to all of them at once, and pins those that have a snapshot. */
    Instances(Setup setup, Connections connections, Consumer<String> notes) {
        this.connections = connections;
        List<Endpoint> endpoints = Stream.concat(setup.sources().stream(), Stream.of(setup.target()))
                .toList();
        List<Instance> all = connections.inParallel(endpoints, connections::open);
        for (Instance instance : all) {
            byName.put(instance.name(), instance);
            privileges.put(instance.name(), new Privileges(instance));
        }
        this.target = Iterables.getLast(all);
        this.snapshots = TiDbSnapshots.pin(
                all.subList(0, all.size() - 1), target, setup.options().changefeed(), notes);
    }

    public Instance target() {
        return target;
    }

    /** The sources, then the target. */
    public List<Instance> all() {
        return List.copyOf(byName.values());
    }

    public Instance named(String name) {
        return requireNonNull(byName.get(name), name);
    }

    public List<ServerInfo> describe() {
        return all().stream()
                .map(instance -> new ServerInfo(
                        instance.name(),
                        instance.equals(target) ? Side.TARGET : Side.SOURCE,
                        Objects.toString(
                                instance.endpoint().address(), instance.facts().address()),
                        instance.facts().account().replaceFirst("@[^@]*$", ""),
                        instance.facts().version(),
                        snapshots.get(instance.name()),
                        instance.endpoint().sqlMode()))
                .toList();
    }

    Privileges privileges(String instance) {
        return requireNonNull(privileges.get(instance), instance);
    }

    /** Whether the two are one server at one time. */
    boolean areSame(Instance one, Instance other) {
        return one.facts().identity().equals(other.facts().identity())
                && Objects.equals(snapshots.get(one.name()), snapshots.get(other.name()));
    }

    /** The tables of a pair that exist, the target first. */
    List<Location> locations(TablePair pair) {
        return Stream.concat(
                        pair.onTarget() ? Stream.of(new Location(target.name(), pair.target())) : Stream.empty(),
                        pair.sources().stream().map(TablePair.Source::location))
                .toList();
    }

    /** Asks all instances at once, and gives the answers by name. */
    <T> Map<String, T> onEach(Function<Instance, T> question) {
        Map<String, T> answers = new LinkedHashMap<>();
        connections
                .inParallel(all(), instance -> Map.entry(instance.name(), question.apply(instance)))
                .forEach(answer -> answers.put(answer.getKey(), answer.getValue()));
        return answers;
    }
}
