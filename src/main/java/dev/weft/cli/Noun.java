package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** A kind of resource, with its verbs' lines from {@code commands.txt}. The lines are parsed only when needed. */
record Noun(String name, String help, List<String> lines) {
    static List<Noun> all() {
        try (InputStream file = requireNonNull(Noun.class.getResourceAsStream("/cli/commands.txt"))) {
            List<Noun> nouns = new ArrayList<>();
            for (String line : new String(file.readAllBytes(), UTF_8).lines().toList()) {
                if (line.startsWith(" ")) {
                    nouns.get(nouns.size() - 1).lines().add(line);
                } else if (!line.isEmpty() && !line.startsWith("#")) {
                    int bar = line.indexOf(" | ");
                    nouns.add(new Noun(line.substring(0, bar), line.substring(bar + 3), new ArrayList<>()));
                }
            }
            return nouns;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Verb> verbs() {
        return lines.stream().map(Verb::of).toList();
    }
}
