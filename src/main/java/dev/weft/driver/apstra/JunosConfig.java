package dev.weft.driver.apstra;

import dev.weft.platform.net.InterfaceAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A switch's configuration as Apstra renders it, flattened to the words of its "set" commands. Apstra gives its own
 * part and the hierarchical configlets in braces, and then the set-based configlets, each part after a marker.
 */
final class JunosConfig {
    private static final String COMMANDS = "------BEGIN SECTION SET AND DELETE BASED CONFIGLETS------";
    private static final Pattern TOKEN = Pattern.compile(
            "\"(?:[^\"\\\\]++|\\\\.)*+\"|/\\*[\\s\\S]*?\\*/|#.*|------BEGIN .*|[{};\\[\\]\\n]|[^\\s{};\\[\\]]+");
    private static final Pattern SHORT_UNIT = Pattern.compile("^interfaces (\\S+)\\.([0-9]+)");
    private static final Pattern ADDRESS = Pattern.compile("(?<![\\w.])[0-9]+(?:\\.[0-9]+){3}(/[0-9]+)?");

    /** Each statement with its position, since the order of a filter's terms matters. */
    private final NavigableMap<String, Integer> statements = new TreeMap<>();

    private final List<String> unknownCommands = new ArrayList<>();
    private int position;

    JunosConfig(String rendered) {
        String[] parts = rendered.split(COMMANDS, 2);
        readBlocks(tokens(parts[0]));
        if (parts.length > 1) {
            parts[1].lines().forEach(this::readCommand);
        }
    }

    static JunosConfig ofCommands(String commands) {
        return new JunosConfig(COMMANDS + "\n" + commands);
    }

    private static List<String> tokens(String text) {
        return TOKEN.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(token -> !token.startsWith("#") && !token.startsWith("/*") && !token.startsWith("------"))
                .toList();
    }

    /** Apstra leaves out some semicolons, so the end of a line also ends a statement, except inside brackets. */
    private void readBlocks(List<String> tokens) {
        Deque<List<String>> blocks = new ArrayDeque<>(List.of(List.of()));
        List<String> words = new ArrayList<>();
        for (int i = 0; i < tokens.size(); i++) {
            String token = tokens.get(i);
            boolean continues = (words.contains("[") && !words.contains("]"))
                    || (i + 1 < tokens.size() && tokens.get(i + 1).equals("{"));
            if (token.equals("{")) {
                blocks.addLast(path(blocks.getLast(), words));
                words.clear();
            } else if (token.equals(";") || token.equals("}") || (token.equals("\n") && !continues)) {
                if (!words.isEmpty()) {
                    set(path(blocks.getLast(), words));
                }
                words.clear();
                if (token.equals("}") && blocks.size() > 1) {
                    blocks.removeLast();
                }
            } else if (!token.equals("\n")) {
                words.add(token);
            }
        }
    }

    private List<String> path(List<String> block, List<String> words) {
        List<String> path = new ArrayList<>(block);
        path.addAll(words);
        if (path.remove("replace:") || path.contains("delete:") || path.contains("inactive:")) {
            delete(path.stream().filter(word -> !word.endsWith(":")).toList());
        }
        return path;
    }

    private void readCommand(String line) {
        List<String> words = tokens(line);
        if (words.isEmpty()) {
            return;
        }
        switch (words.get(0)) {
            case "set" -> set(words.subList(1, words.size()));
            case "delete", "deactivate" -> delete(words.subList(1, words.size()));
            default -> unknownCommands.add(line.strip());
        }
    }

    private void set(List<String> words) {
        if (words.contains("inactive:") || words.contains("delete:")) {
            return;
        }
        int list = words.indexOf("[");
        if (list < 0) {
            statements.putIfAbsent(join(words), position++);
        } else {
            words.subList(list + 1, words.size()).stream()
                    .filter(member -> !member.equals("]"))
                    .forEach(member -> statements.putIfAbsent(join(words.subList(0, list)) + " " + member, position++));
        }
    }

    private void delete(List<String> words) {
        statements.remove(join(words));
        below(join(words)).clear();
    }

    /** Junos has a short spelling for a unit and for an IPv4 filter. */
    private static String join(List<String> words) {
        String text = SHORT_UNIT.matcher(String.join(" ", words)).replaceFirst("interfaces $1 unit $2");
        return text.startsWith("firewall filter ")
                ? "firewall family inet" + text.substring("firewall".length())
                : text;
    }

    private Map<String, Integer> below(String path) {
        return statements.subMap(path + " ", path + "!");
    }

    /** What follows the path in each statement that starts with it, in the order of the configuration. */
    List<String> under(String path) {
        return below(path).entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(statement -> statement.getKey().substring(path.length() + 1))
                .toList();
    }

    /** Every statement, in the order of the configuration. */
    List<String> statements() {
        return statements.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
    }

    boolean isJunos() {
        return !under("system host-name").isEmpty();
    }

    /**
     * Finds a command such as "insert" or "rename" that may change a filter or a policy, and that this class does not
     * interpret.
     */
    Optional<String> doubtfulCommand() {
        return unknownCommands.stream()
                .filter(line -> line.contains("weft-") || line.matches("(edit|wildcard|replace) .*|.* filter .*"))
                .findFirst();
    }

    /** The logical interfaces of a VRF, such as "irb.101" and "lo0.2". */
    List<String> unitsOf(String vrf) {
        return under("routing-instances " + vrf + " interface");
    }

    static boolean isLoopback(String unit) {
        return unit.startsWith("lo0.");
    }

    static String pathOf(String unit) {
        return join(List.of("interfaces", unit));
    }

    /** A virtual gateway address has no length, and counts as a /32. */
    List<InterfaceAddress> addressesOf(String unit) {
        return under(pathOf(unit) + " family inet address").stream()
                .flatMap(statement -> ADDRESS.matcher(statement).results())
                .map(address -> InterfaceAddress.of(address.group() + (address.group(1) == null ? "/32" : "")))
                .distinct()
                .toList();
    }

    boolean hasIpv6(String unit) {
        String family = pathOf(unit) + " family inet6";
        return statements.containsKey(family) || !below(family).isEmpty();
    }

    /** More than one result means that several configlets set a filter, or that the unit has a filter list. */
    List<String> inputFiltersOf(String unit) {
        List<String> names = new ArrayList<>(under(pathOf(unit) + " family inet filter input"));
        names.addAll(under(pathOf(unit) + " family inet filter input-list"));
        return names;
    }

    List<String> filter(String name) {
        return under("firewall family inet filter " + name);
    }
}
