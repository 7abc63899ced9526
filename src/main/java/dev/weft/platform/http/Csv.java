package dev.weft.platform.http;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Writes a sheet that a spreadsheet can open. */
public final class Csv {
    /** After a semicolon too, at which some locales split. */
    private static final Pattern FORMULA = Pattern.compile("(?:^|(?<=;))(?=[\\s\"]*[-=+@])");

    private Csv() {}

    public static String withoutFormulas(String cell) {
        return FORMULA.matcher(cell).replaceAll("'");
    }

    /** Nor is it read as a number or a date. */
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
