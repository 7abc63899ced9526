package dev.weft.platform.settings;

import dev.weft.platform.site.SiteFinding;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.core.NestedExceptionUtils;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Checks a settings file before Spring reads it. If a key is given twice in different spellings, Spring would silently
 * use the later one.
 */
public final class YamlFile {
    private final Path file;
    private final List<SiteFinding> findings = new ArrayList<>();
    private final Map<ConfigurationPropertyName, Integer> lines = new HashMap<>();

    private YamlFile(Path file) {
        this.file = file;
    }

    public static List<SiteFinding> check(Path file) {
        return new YamlFile(file).check();
    }

    private List<SiteFinding> check() {
        try (Reader text = new UnicodeReader(Files.newInputStream(file))) {
            for (Node document : new Yaml().composeAll(text)) {
                lines.clear();
                if (document instanceof MappingNode) {
                    visit("", document);
                } else if (!document.getTag().equals(Tag.NULL)) {
                    report("it holds no settings at line " + lineOf(document), "Write each setting as name: value.");
                }
            }
        } catch (MarkedYAMLException invalid) {
            // The parser's own message quotes the line, which may hold a secret.
            report(
                    "it is not valid YAML at line " + (invalid.getProblemMark().getLine() + 1) + ": "
                            + invalid.getProblem(),
                    "Correct that line. YAML is indented with spaces.");
        } catch (IOException | YAMLException unreadable) {
            report(
                    "it cannot be read: " + NestedExceptionUtils.getMostSpecificCause(unreadable),
                    "Give the path of a YAML file in UTF-8 that this user may read.");
        }
        return findings;
    }

    private void visit(String path, Node node) {
        if (node.isTwoStepsConstruction()) {
            report(path + " contains itself", "Remove the alias inside it.");
        } else if (node instanceof MappingNode mapping) {
            visitEntries(path, mapping);
        } else if (node instanceof SequenceNode list) {
            for (int i = 0; i < list.getValue().size(); i++) {
                visit(path + "[" + i + "]", list.getValue().get(i));
            }
        } else {
            reportTwice(path, lines.putIfAbsent(ConfigurationPropertyName.adapt(path, '.'), lineOf(node)), node);
        }
    }

    /** Skips YAML merge keys, because the entries that they bring in may legitimately be overridden. */
    private void visitEntries(String path, MappingNode mapping) {
        Map<String, Integer> own = new HashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            if (entry.getKeyNode() instanceof ScalarNode key && !key.getTag().equals(Tag.MERGE)) {
                String name = path + (path.isEmpty() || key.getValue().startsWith("[") ? "" : ".") + key.getValue();
                Integer earlier = own.putIfAbsent(key.getValue(), lineOf(key));
                reportTwice(name, earlier, key);
                if (earlier == null) {
                    visit(name, entry.getValueNode());
                }
            }
        }
    }

    private void reportTwice(String name, @Nullable Integer earlierLine, Node node) {
        if (earlierLine != null) {
            findings.add(SiteFinding.fatal(
                    name,
                    "it is given twice (" + file.getFileName() + ", lines " + earlierLine + " and " + lineOf(node)
                            + ")",
                    "Merge the two, or remove one."));
        }
    }

    private void report(String problem, String fix) {
        findings.add(SiteFinding.fatal(file.toString(), problem, fix));
    }

    private static int lineOf(Node node) {
        return node.getStartMark().getLine() + 1;
    }
}
