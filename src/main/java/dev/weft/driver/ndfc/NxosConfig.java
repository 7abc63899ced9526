package dev.weft.driver.ndfc;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An NX-OS configuration, parsed into a tree by its indentation. Sections with the same heading are merged. */
final class NxosConfig {
    /**
     * Matches the type and name at the start of a line that belongs to a named list of several lines, such as a prefix
     * list.
     */
    private static final Pattern LIST =
            Pattern.compile("(ip prefix-list|ip extcommunity-list standard|route-map) \\S+");

    private static final Pattern FILTER = Pattern.compile("(ip access-list|route-map) .*");
    private static final Pattern WITHOUT_EFFECT = Pattern.compile("(statistics|description|[0-9]+ remark) .*");

    private record Level(int indent, NxosConfig section) {}

    private final Map<String, NxosConfig> sections = new LinkedHashMap<>();
    private final Map<String, List<String>> lists = new HashMap<>();

    private NxosConfig() {}

    static NxosConfig parse(Stream<String> lines) {
        NxosConfig root = new NxosConfig();
        Deque<Level> open = new ArrayDeque<>(List.of(new Level(-1, root)));
        lines.filter(line -> !line.isBlank() && !line.strip().startsWith("!")).forEach(line -> {
            int indent = line.length() - line.stripLeading().length();
            while (open.getFirst().indent() >= indent) {
                open.removeFirst();
            }
            open.addFirst(new Level(indent, open.getFirst().section().add(line.strip())));
        });
        return root;
    }

    private NxosConfig add(String line) {
        listOf(line)
                .ifPresent(list ->
                        lists.computeIfAbsent(list, any -> new ArrayList<>()).add(line));
        return sections.computeIfAbsent(line, any -> new NxosConfig());
    }

    private static Optional<String> listOf(String line) {
        return Optional.of(LIST.matcher(line)).filter(Matcher::lookingAt).map(Matcher::group);
    }

    /** Returns an empty section if there is none with this heading. */
    NxosConfig section(String heading) {
        return sections.getOrDefault(heading, new NxosConfig());
    }

    /** Returns every command that opens no section, after the headings above it, as in "line vty > exec-timeout 5". */
    Stream<String> commands() {
        return sections.entrySet().stream()
                .flatMap(line -> line.getValue().sections.isEmpty()
                        ? Stream.of(line.getKey())
                        : line.getValue().commands().map(command -> line.getKey() + " > " + command));
    }

    Set<String> lines() {
        return sections.keySet();
    }

    /**
     * The first way in which this configuration fails to carry out the commands: it lacks one of them, or it has an
     * entry of its own in one of their access lists, prefix lists or route maps.
     */
    Optional<String> differenceFrom(String commands) {
        return differencesFrom(parse(commands.lines())).findFirst();
    }

    private Stream<String> differencesFrom(NxosConfig wanted) {
        return wanted.lines().stream().flatMap(line -> {
            if (!lines().contains(line)) {
                return Stream.of("the switch does not run \"" + line + "\"");
            }
            Stream<String> siblings = listOf(line).stream()
                    .flatMap(list -> lists.getOrDefault(list, List.of()).stream())
                    .filter(other -> !wanted.lines().contains(other));
            Stream<String> entries = section(line).lines().stream()
                    .filter(entry -> FILTER.matcher(line).matches()
                            && !WITHOUT_EFFECT.matcher(entry).matches()
                            && !wanted.section(line).lines().contains(entry));
            return Stream.concat(
                    section(line).differencesFrom(wanted.section(line)),
                    Stream.concat(siblings, entries).map(NxosConfig::alsoRuns));
        });
    }

    static String alsoRuns(String line) {
        return "the switch also runs \"" + line + "\"";
    }
}
