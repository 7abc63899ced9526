package dev.weft.service.underlay.sheet;

import dev.weft.platform.net.Asn;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.VlanId;
import dev.weft.service.underlay.sheet.SheetFinding.Code;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One row of an address sheet, read into values. A cell that cannot be read is a finding, and then counts as empty. */
record Cells(int row, Map<Column, String> texts, Consumer<SheetFinding> findings) {
    private static final Pattern ROUNDED = Pattern.compile("(?i)[0-9]([.,][0-9]+)?E\\+?[0-9]+");
    private static final Pattern GROUPED = Pattern.compile("[0-9]{1,3}(([, '\u2019][0-9]{3}){1,3}|(\\.[0-9]{3}){2,3})");

    String text(Column column) {
        return texts.getOrDefault(column, "");
    }

    boolean has(Column column) {
        return !text(column).isEmpty();
    }

    void report(Code code, String message) {
        findings.accept(new SheetFinding(row, code, message));
    }

    boolean require(Column column) {
        if (!has(column)) {
            report(Code.MISSING_VALUE, column.heading() + " is empty");
        }
        return has(column);
    }

    /**
     * @param usualLength the prefix length to assume for an address without a mask; if null, a missing mask is a
     *     finding
     */
    Optional<InterfaceAddress> address(Column column, @Nullable Integer usualLength) {
        if (text(column).contains("/")) {
            return read(column, text -> InterfaceAddress.of(text.replaceAll(" */ *", "/")));
        }
        Optional<Ip> bare = read(column, Ip::of);
        if (usualLength == null) {
            bare.ifPresent(ip -> report(Code.WRONG_MASK, column.heading() + " " + ip + " has no mask"));
            return Optional.empty();
        }
        return bare.map(ip -> new InterfaceAddress(ip, usualLength));
    }

    /**
     * Reads an ASN, to which a spreadsheet may have added thousands separators or decimals. One that it has rounded is
     * a finding.
     */
    Optional<Asn> asn(Column column) {
        return read(column, text -> {
            String number = text.replaceFirst("(?i)^ASN? *", "");
            if (ROUNDED.matcher(number).matches()) {
                throw new InvalidValue("the spreadsheet has rounded it to " + number + "; format the column as text");
            }
            return Asn.of(
                    GROUPED.matcher(number).matches()
                            ? number.replaceAll("[^0-9]", "")
                            : number.replaceFirst("^([0-9]{6,})[.,]0+$", "$1"));
        });
    }

    Optional<VlanId> vlan() {
        return read(Column.VLAN, text -> {
            if (!text.matches("[0-9]{1,9}([.,]0+)?")) {
                throw new InvalidValue(InvalidValue.quote(text) + " is not a VLAN's number");
            }
            return new VlanId(Integer.parseInt(text.replaceFirst("[.,].*", "")));
        });
    }

    private <T> Optional<T> read(Column column, Function<String, T> parse) {
        try {
            return has(column) ? Optional.of(parse.apply(text(column))) : Optional.empty();
        } catch (InvalidValue invalid) {
            report(Code.INVALID_VALUE, column.heading() + ": " + invalid.getMessage());
            return Optional.empty();
        }
    }
}
