package io.syncdiff.schema.structure;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.syncdiff.model.Finding;
import io.syncdiff.model.Finding.Kind;
import io.syncdiff.model.Identifier;
import io.syncdiff.model.Printable;
import io.syncdiff.model.TableName;
import io.syncdiff.mysql.Instance;
import io.syncdiff.mysql.structure.ObjectType;
import io.syncdiff.mysql.structure.StoredObject.Property;
import io.syncdiff.mysql.structure.StoredObjects;
import io.syncdiff.schema.sql.Dialect;
import io.syncdiff.schema.structure.Masking.Likeness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Compares one type of view or stored program in one target schema with those of its source schemas. */
final class ObjectComparison {
    private final Catalogs catalogs;
    private final String schema;
    private final ObjectType type;
    private final ObjectKinds kinds;
    private final FindingList findings;
    private final Map<String, Stored> onTarget = new LinkedHashMap<>();
    private final Map<String, List<Stored>> targetByOccasion = new HashMap<>();
    private final Set<Stored> matched = new HashSet<>();
    private final Set<List<String>> missingTriggers = new HashSet<>();
    private final Map<String, Set<String>> grants = new TreeMap<>();

    private ObjectComparison(Catalogs catalogs, String schema, ObjectType type, FindingList findings) {
        this.catalogs = catalogs;
        this.schema = schema;
        this.type = type;
        this.findings = findings;
        kinds = ObjectKinds.of(type);
    }

    static List<Finding> findings(Catalogs catalogs, List<SchemaMatch> schemas) {
        FindingList findings = new FindingList();
        schemas.stream()
                .collect(groupingBy(SchemaMatch::targetSchema, TreeMap::new, toList()))
                .forEach((schema, sources) -> {
                    for (ObjectType type : ObjectType.values()) {
                        new ObjectComparison(catalogs, schema, type, findings).run(sources);
                    }
                });
        return findings.toList();
    }

    private void run(List<SchemaMatch> sources) {
        if (catalogs.dialect() == Dialect.TIDB && type != ObjectType.VIEW) {
            noteUnsupported(sources);
            return;
        }
        for (Stored stored : read(catalogs.target(), schema, catalogs.targetNames())) {
            onTarget.put(key(stored), stored);
            targetByOccasion
                    .computeIfAbsent(stored.occasion(), occasion -> new ArrayList<>())
                    .add(stored);
        }
        for (SchemaMatch source : sources) {
            List<Stored> objects = read(source.source(), source.sourceSchema(), catalogs.renames(source.source()));
            compare(type == ObjectType.VIEW ? ViewOrder.dependenciesFirst(objects) : objects);
        }
        if (sources.stream()
                .allMatch(source -> catalogs.objects(source.source()).listsAll(source.sourceSchema(), type))) {
            onTarget.values().stream()
                    .filter(stored -> !matched.contains(stored))
                    .forEach(stored -> add(Kind.EXTRA_OBJECT, stored, "is on the target only", null));
        }
        if (!grants.isEmpty()) {
            noteUnseen();
        }
    }

    private List<Stored> read(Instance instance, String name, Renames renames) {
        StoredObjects objects = catalogs.objects(instance);
        List<Stored> found = objects.in(name, type).stream()
                .map(object -> new Stored(object, objects, renames, schema))
                .filter(Stored::isSelected)
                .toList();
        if (!objects.listsAll(name, type) || !found.stream().allMatch(Stored::isVisible)) {
            grants.computeIfAbsent(instance.name(), key -> new LinkedHashSet<>())
                    .add(objects.grant(name, type));
        }
        return found;
    }

    private static String key(Stored stored) {
        return Identifier.fold(stored.name().table());
    }

    private void compare(List<Stored> sources) {
        Set<String> names = sources.stream().map(ObjectComparison::key).collect(toSet());
        // The target's trigger that should fire just before the next one, by occasion.
        Map<String, Stored> previous = new HashMap<>();
        for (Stored source : sources) {
            Stored target = counterpart(source, names);
            Stored before = previous.put(
                    source.occasion() + source.object().get(Property.EVENT_OBJECT_TABLE),
                    target == null ? source : target);
            if (target != null) {
                matched.add(target);
                compare(new ObjectPair(source, target), before);
            } else if (catalogs.objects(catalogs.target()).listsAll(schema, type) && isFirstOfItsKind(source)) {
                add(kinds.missing, source, "is missing on the target", remedy(source, source, before));
            }
        }
    }

    /** The object of that name. Each shard names its triggers in its own way, so those are also known by what they do. */
    private @Nullable Stored counterpart(Stored source, Set<String> sourceNames) {
        Stored namesake = onTarget.get(key(source));
        if (namesake != null || type != ObjectType.TRIGGER) {
            return namesake;
        }
        return targetByOccasion.getOrDefault(source.occasion(), List.of()).stream()
                .filter(target -> (source.isRouted() || !sourceNames.contains(key(target)))
                        && (!new ObjectPair(source, target).isVisible() || source.compareBody(target) == Likeness.SAME))
                .findFirst()
                .orElse(null);
    }

    private boolean isFirstOfItsKind(Stored source) {
        return type != ObjectType.TRIGGER
                || !source.isRouted()
                || !source.isVisible()
                || missingTriggers.add(List.of(source.occasion(), source.meaning()));
    }

    private void compare(ObjectPair pair, @Nullable Stored before) {
        List<String> differences = new ArrayList<>(pair.differences());
        List<Stored> firing = targetByOccasion.getOrDefault(pair.target().occasion(), List.of());
        if (type == ObjectType.TRIGGER && before != null && firing.indexOf(before) > firing.indexOf(pair.target())) {
            differences.add("it fires before " + before.name().table() + " on the target, and after it on the source");
        }
        if (!differences.isEmpty()) {
            add(
                    kinds.altered,
                    pair.target(),
                    "differs: " + String.join("; ", differences),
                    remedy(pair.source(), pair.target(), before));
        } else if (pair.isVisible() && pair.source().compareBody(pair.target()) == Likeness.UNSEEN) {
            add(Kind.UNSEEN_CHARACTERS, pair.target(), "is not proved alike: " + Masking.message("its query"), null);
        }
        if (!pair.options().isEmpty()) {
            add(Kind.OBJECT_OPTION, pair.target(), "differs: " + String.join("; ", pair.options()), null);
        }
    }

    private @Nullable String remedy(Stored source, Stored named, @Nullable Stored before) {
        if (!source.isVisible()) {
            return null;
        }
        String placement = "";
        if (type == ObjectType.TRIGGER) {
            placement = before != null
                    ? "FOLLOWS " + Identifier.quote(before.name().table()) + " "
                    : targetByOccasion.getOrDefault(source.occasion(), List.of()).stream()
                            .filter(other -> !other.equals(named))
                            .map(first ->
                                    "PRECEDES " + Identifier.quote(first.name().table()) + " ")
                            .findFirst()
                            .orElse("");
        }
        return ObjectRemedies.create(source, named.name(), catalogs.dialect(), placement);
    }

    private void add(Kind kind, Stored stored, String predicate, @Nullable String remedy) {
        // A function and a procedure may share a name.
        String subject = kinds == ObjectKinds.ROUTINES ? type.label() : "";
        findings.add(
                kind, stored.name(), subject, type.label() + " " + stored.name().table() + " " + predicate, remedy);
    }

    private void noteUnseen() {
        findings.add(
                kinds.unseen,
                new TableName(schema, "*"),
                "",
                "%s were not compared in full: the account cannot see them on %s"
                        .formatted(Identifier.fold(kinds.name()), Words.some(grants.keySet())),
                grants.entrySet().stream()
                        .map(entry ->
                                "-- on " + Printable.of(entry.getKey()) + "\n" + String.join("\n", entry.getValue()))
                        .collect(joining("\n")));
    }

    private void noteUnsupported(List<SchemaMatch> sources) {
        List<String> names = sources.stream()
                .flatMap(source -> catalogs.objects(source.source()).in(source.sourceSchema(), type).stream())
                .map(object -> object.name().table())
                .distinct()
                .toList();
        if (!names.isEmpty()) {
            String message = "TiDB has no %ss; the source has %s".formatted(type.label(), Words.some(names));
            findings.add(Kind.UNSUPPORTED, new TableName(schema, "*"), type.label(), message, null);
        }
    }
}
