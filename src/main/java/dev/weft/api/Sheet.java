package dev.weft.api;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.springframework.core.NestedExceptionUtils;

/**
 * A table as spreadsheets save it: split by commas, semicolons, tabs or bars, and perhaps with titles above it, empty
 * rows, comments and stray spaces.
 *
 * @param rows what follows the header, less empty rows, comments and repeats of the header
 */
public record Sheet(Line header, List<Line> rows) {
    /** @param number of the line in the file on which the row starts */
    public record Line(int number, List<String> cells) {}

    private static final int MOST_TITLE_ROWS = 50;

    /** @param keyColumn by which the header is found, as {@link #key} spells it */
    public static Sheet read(byte[] file, Predicate<String> keyColumn, String wantedHeader) {
        String text = Upload.text(file);
        for (char delimiter : new char[] {',', ';', '\t', '|'}) {
            List<Line> lines = new ArrayList<>();
            Optional<String> broken = split(text, delimiter, lines);
            Optional<Line> header = lines.stream()
                    .limit(MOST_TITLE_ROWS)
                    .filter(line -> line.cells().stream()
                                    .filter(cell -> !cell.isEmpty())
                                    .count()
                            > 1)
                    .filter(line -> line.cells().stream().map(Sheet::key).anyMatch(keyColumn))
                    .findFirst();
            if (header.isPresent()) {
                broken.ifPresent(cause -> {
                    throw new Refusal(Problem.MALFORMED_REQUEST, "The file is not valid CSV: " + cause);
                });
                Line top = header.get();
                return new Sheet(
                        top,
                        lines.stream()
                                .filter(line -> line.number() > top.number()
                                        && !line.cells().equals(top.cells()))
                                .filter(line -> line.cells().stream().anyMatch(cell -> !cell.isEmpty()))
                                .filter(line -> !line.cells().get(0).startsWith("#"))
                                .toList());
            }
        }
        throw new Refusal(Problem.MALFORMED_REQUEST, "The file has no header row; start it with " + wantedHeader);
    }

    /** A heading without case, spaces or punctuation. */
    public static String key(String heading) {
        return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }

    /** Adds the lines up to the first broken one, and says what is wrong with that. */
    private static Optional<String> split(String text, char delimiter, List<Line> lines) {
        CSVFormat format = CSVFormat.EXCEL
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .setLenientEof(false)
                .get();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            long last = 0;
            for (CSVRecord row : parser) {
                lines.add(
                        new Line((int) last + 1, row.stream().map(Sheet::clean).toList()));
                last = parser.getCurrentLineNumber();
            }
            return Optional.empty();
        } catch (IOException | UncheckedIOException e) {
            return Optional.of(
                    String.valueOf(NestedExceptionUtils.getMostSpecificCause(e).getMessage()));
        }
    }

    /** Undoes the two ways of forcing a cell to be text, '0012 and ="0012", and drops invisible characters. */
    private static String clean(String cell) {
        return cell.replaceAll("\\p{Cf}|\\x1A", "")
                .replaceAll("\\p{Zs}", " ")
                .strip()
                .replaceFirst("^'|^=\"(.*)\"$", "$1");
    }
}
