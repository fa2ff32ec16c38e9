package io.syncdiff.discover;

import io.syncdiff.core.Database;
import io.syncdiff.core.config.ConfigException;
import java.io.StringReader;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * Reads md-toolkit's list of servers. It reads nodes and not values, so that a password such as {@code 0123} or a schema
 * named {@code no} stays the text that it is. No message quotes the file, which holds passwords.
 */
final class ServersYaml {
    private static final Pattern TOP_KEY = Pattern.compile("(?im)^\\h*+[\"']?(SourceDB|DestDB)[\"']?\\h*+:");

    private final String file;

    ServersYaml(String file) {
        this.file = file;
    }

    static boolean isMeant(String text) {
        return TOP_KEY.matcher(text).find();
    }

    void read(String text, Discovery discovery) {
        Node root = parse(text);
        List<Node> sources = items(field(root, "SourceDB"));
        List<Node> targets = items(field(root, "DestDB"));
        if (sources.isEmpty() || targets.size() != 1) {
            throw problem(root, "The file needs SourceDB, a list of servers, and DestDB, one server.");
        }
        sources.forEach(source -> discovery.source(database(source), schemas(source)));
        discovery.target(database(targets.get(0)), schemas(targets.get(0)));
    }

    private Node parse(String text) {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        options.setMaxAliasesForCollections(1000);
        Node root;
        try {
            root = new Yaml(options).compose(new StringReader(text));
        } catch (YAMLException e) {
            Mark mark = e instanceof MarkedYAMLException marked ? marked.getProblemMark() : null;
            throw new ConfigException(
                    file + (mark == null ? "" : ":" + (mark.getLine() + 1) + ":" + (mark.getColumn() + 1))
                            + ": Not valid YAML. Use plain spaces and no tabs or no-break spaces, remove any ``` lines,"
                            + " and put a value that holds signs in single quotes.");
        }
        if (root == null) {
            throw new ConfigException(
                    file + " is empty. It needs SourceDB, a list of servers, and DestDB, one server.");
        }
        return root;
    }

    private Database database(Node server) {
        String host = text(field(server, "Host")).strip();
        String port = text(field(server, "Port")).strip();
        String name = text(field(server, "Name")).strip();
        String user = text(field(server, "User"));
        String password = text(field(server, "Password"));
        if (host.isEmpty()) {
            throw problem(server, "This server has no Host.");
        }
        if (!port.matches("\\d{0,5}")) {
            throw problem(server, "This server's Port must be a number, such as 3306.");
        }
        try {
            Database database = Database.at(host, port.isEmpty() ? 3306 : Integer.parseInt(port))
                    .user(user)
                    .password(password);
            return name.isEmpty() ? database : database.name(name);
        } catch (ConfigException e) {
            throw problem(server, String.valueOf(e.getMessage()));
        }
    }

    private String[] schemas(Node server) {
        Node list = field(server, "DBs");
        return (list instanceof ScalarNode
                        ? Stream.of(text(list).split(",", -1))
                        : items(list).stream().map(this::text))
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toArray(String[]::new);
    }

    private @Nullable Node field(Node parent, String key) {
        if (!(parent instanceof MappingNode mapping)) {
            throw problem(parent, "Expected keys such as \"" + key + ": ...\" here, with a space after the colon.");
        }
        List<NodeTuple> found = mapping.getValue().stream()
                .filter(entry -> entry.getKeyNode() instanceof ScalarNode name
                        && name.getValue().equalsIgnoreCase(key))
                .toList();
        if (found.size() > 1) {
            throw problem(found.get(1).getKeyNode(), key + " stands twice. Start each server of a list with \"- \".");
        }
        return found.isEmpty() ? null : found.get(0).getValueNode();
    }

    private static List<Node> items(@Nullable Node node) {
        if (node == null || node.getTag().equals(Tag.NULL)) {
            return List.of();
        }
        return node instanceof SequenceNode list ? list.getValue() : List.of(node);
    }

    private String text(@Nullable Node node) {
        if (node == null || node.getTag().equals(Tag.NULL)) {
            return "";
        }
        // YAML takes a leading "!" for a tag, and would drop it from a password.
        if (!(node instanceof ScalarNode scalar) || !node.getTag().startsWith(Tag.PREFIX)) {
            throw problem(node, "Expected text here. Put a value that starts with a sign in single quotes.");
        }
        if (scalar.isPlain() && scalar.getValue().matches("[\u201C\u2018].*[\u201D\u2019]")) {
            throw problem(node, "The quotes are curly. Use straight ones: \".");
        }
        return scalar.getValue();
    }

    private ConfigException problem(Node node, String message) {
        return new ConfigException(file + ":" + (node.getStartMark().getLine() + 1) + ": " + message);
    }
}
