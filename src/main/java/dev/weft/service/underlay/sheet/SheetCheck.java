package dev.weft.service.underlay.sheet;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.http.Sheet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The result of checking an address sheet.
 *
 * @param rows how many rows were checked
 * @param ignoredColumns the headings that were not recognised, listed in case one is misspelt
 */
public record SheetCheck(int rows, List<SheetFinding> findings, List<String> ignoredColumns) {
    private static final String HEADER = "spine,leaf,spine_address,leaf_address,spine_asn,leaf_asn";

    public static SheetCheck of(byte[] file) {
        Sheet sheet = Sheet.read(file, key -> Column.headed(key).equals(Optional.of(Column.LEAF)), HEADER);
        List<String> headings = sheet.header().cells();
        Map<Column, Integer> columns = columns(headings);
        if (sheet.rows().isEmpty()) {
            throw new Refusal(Problem.MALFORMED_REQUEST, "The file has no row below its header");
        }
        List<SheetFinding> findings = new ArrayList<>();
        AddressRules rules = new AddressRules();
        Map<Column, String> above = Map.of();
        for (Sheet.Line line : sheet.rows()) {
            Cells row = new Cells(line.number(), texts(line, columns, above), findings::add);
            if (line.cells().stream().skip(headings.size()).anyMatch(cell -> !cell.isEmpty())) {
                row.report(
                        SheetFinding.Code.INVALID_VALUE,
                        "the row has more cells than the header, so its values may be in the wrong columns");
            } else {
                rules.judge(row);
                above = row.texts();
            }
        }
        rules.judgeOverlaps();
        return new SheetCheck(
                sheet.rows().size(),
                findings.stream()
                        .sorted(Comparator.comparingInt(SheetFinding::row))
                        .toList(),
                headings.stream()
                        .filter(heading ->
                                !heading.isEmpty() && Column.headed(heading).isEmpty())
                        .toList());
    }

    private static Map<Column, Integer> columns(List<String> headings) {
        Map<Column, Integer> columns = new EnumMap<>(Column.class);
        for (int i = 0; i < headings.size(); i++) {
            Optional<Column> column = Column.headed(headings.get(i));
            if (column.isPresent() && columns.put(column.get(), i) != null) {
                throw new Refusal(
                        Problem.MALFORMED_REQUEST,
                        "The header has the column " + column.get().heading() + " twice");
            }
        }
        List<Column> needed = columns.containsKey(Column.SERVER)
                ? List.of(Column.SERVER_ADDRESS)
                : List.of(Column.SPINE, Column.SPINE_ADDRESS, Column.LEAF_ADDRESS);
        needed.stream()
                .filter(column -> !columns.containsKey(column))
                .findFirst()
                .ifPresent(column -> {
                    throw new Refusal(
                            Problem.MALFORMED_REQUEST,
                            "The header has no column " + column.heading() + "; start the file with " + HEADER);
                });
        return columns;
    }

    /**
     * A spreadsheet saves a merged cell's text only in its first row, so an empty device name means the device of the
     * row above.
     */
    private static Map<Column, String> texts(Sheet.Line line, Map<Column, Integer> columns, Map<Column, String> above) {
        Map<Column, String> texts = new EnumMap<>(Column.class);
        columns.forEach((column, at) -> {
            if (at < line.cells().size() && !line.cells().get(at).matches("(?i)|-|n/a")) {
                texts.put(column, line.cells().get(at));
            }
        });
        Map.of(
                        Column.SPINE,
                        Column.SPINE_ADDRESS,
                        Column.LEAF,
                        Column.LEAF_ADDRESS,
                        Column.SERVER,
                        Column.SERVER_ADDRESS)
                .forEach((device, address) -> {
                    if (texts.containsKey(address)
                            || (device == Column.LEAF && texts.containsKey(Column.SERVER_ADDRESS))) {
                        texts.putIfAbsent(device, above.getOrDefault(device, ""));
                    }
                });
        return texts;
    }
}
