package dev.weft.cli;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One command, as a call of the API.
 *
 * @param traits what it takes besides its fields, in the words of {@code commands.txt}
 * @param columns of its list; a first one that ends in a colon says where in the reply that list is
 */
record Verb(
        String name,
        String method,
        String path,
        List<Field> fields,
        List<String> traits,
        List<String> columns,
        String help) {
    static final Pattern ARGUMENT = Pattern.compile("\\{(\\w+)}");

    private static final Pattern TRAIT = Pattern.compile("~|pages|upload|follow|\\+.*|ok:.*");

    static Verb of(String line) {
        List<String> cells = Stream.of(line.split("\\|", -1)).map(String::strip).toList();
        List<String> call = words(cells.get(1));
        List<String> takes = words(cells.get(2));
        return new Verb(
                cells.get(0),
                call.get(0),
                call.get(1),
                takes.stream()
                        .filter(TRAIT.asMatchPredicate().negate())
                        .map(Field::of)
                        .toList(),
                takes.stream().filter(TRAIT.asMatchPredicate()).toList(),
                words(cells.get(3)),
                cells.get(4));
    }

    private static List<String> words(String cell) {
        return cell.isEmpty() ? List.of() : List.of(cell.split(" "));
    }

    List<String> arguments() {
        return ARGUMENT.matcher(path).results().map(found -> found.group(1)).toList();
    }

    boolean rehearses() {
        return traits.contains("~");
    }

    boolean isPaged() {
        return traits.contains("pages");
    }

    boolean uploads() {
        return traits.contains("upload");
    }

    /** Whether it follows the operation that it gets, even with a 200. */
    boolean follows() {
        return traits.contains("follow");
    }

    boolean hasJsonBody() {
        return !uploads() && !method.equals("GET") && !method.equals("DELETE");
    }

    /** The fields and their JSON, of the traits with this prefix. */
    Map<String, String> constants(String prefix) {
        return traits.stream()
                .filter(trait -> trait.startsWith(prefix))
                .collect(toMap(
                        trait -> trait.substring(prefix.length(), trait.indexOf('=')),
                        trait -> trait.substring(trait.indexOf('=') + 1)));
    }
}
