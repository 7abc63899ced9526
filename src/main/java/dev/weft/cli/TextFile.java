package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

/** Decodes the files that a user gives the client. Windows editors often start them with a byte order mark. */
final class TextFile {
    private TextFile() {}

    /** Reads UTF-8, unless a byte order mark says UTF-16. */
    static String decode(byte[] bytes, String name) {
        // Both of UTF-16's marks start with a byte that never occurs in UTF-8.
        boolean utf16 = bytes.length > 0 && Byte.toUnsignedInt(bytes[0]) >= 0xFE;
        String text = new String(bytes, utf16 ? UTF_16 : UTF_8);
        if (text.indexOf('\0') >= 0) {
            throw new CommandFailure(Exit.USAGE, name + " cannot be read as text; save it as UTF-8");
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
}
