package dev.weft.platform.http;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Writes CSV that is safe to open in a spreadsheet. */
public final class Csv {
    /**
     * Matches where a formula would start. That includes after a semicolon, which some locales use to separate cells.
     */
    private static final Pattern FORMULA = Pattern.compile("(?:^|(?<=;))(?=[\\s\"]*[-=+@])");

    private Csv() {}

    public static String withoutFormulas(String cell) {
        return FORMULA.matcher(cell).replaceAll("'");
    }

    /** Escapes a cell so that a spreadsheet does not read it as a formula, a number or a date. */
    public static String asText(String cell) {
        return withoutFormulas(cell.replaceFirst("^(?=\\P{L})", "'"));
    }

    /** The byte-order mark makes Excel read UTF-8. */
    public static String write(List<String> header, Stream<List<String>> rows) {
        StringBuilder text = new StringBuilder("\uFEFF");
        try (CSVPrinter printer = CSVFormat.RFC4180.print(text)) {
            printer.printRecord(header);
            printer.printRecords(rows.toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
